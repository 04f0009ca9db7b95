- id: gridproof
  name: gridproof
  description: Each puzzle must be unique, or as its `expect` says.
  language: python
  entry: gridproof check --expect
  files: '\.(non|nonpack|pbn|nin|mk|cwd|mud)$'
  require_serial: true  # gridproof uses every core by itself
