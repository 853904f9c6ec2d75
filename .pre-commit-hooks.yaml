- id: keymaze
  name: keymaze check
  description: Fail when a level cannot be won, or can be lost for good.
  entry: keymaze check
  language: python
  # Text, YAML and JSON files are levels only in some folders: set `files` to add yours.
  files: '(?i)\.(tmx|tmj|ldtk)$'
  exclude: '(^|/)keymaze\.yaml$'
  require_serial: true
