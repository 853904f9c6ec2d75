"""What a Python user would otherwise pick, each used as well as we could.

A rival takes the text of a workload's file and gives the judge's number, without a route.
"""
