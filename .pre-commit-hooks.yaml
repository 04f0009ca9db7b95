- id: gridproof
  name: gridproof
  description: Each puzzle must be unique, or as its `expect` says.
  language: python
  entry: gridproof check --expect
  files: '\.(non|nonpack|pbn|nin|mk|cwd|mud)$'
  # What the search of a folder skips as hidden or as documentation is an error if it is named.
  exclude: '(?i)(^|/)(\.[^/]*|(readme|changelog|licen[cs]e|copying)([-_]\w+)?(\.te?xt)?|[^/]*\.(md|markdown|rst))$'
  require_serial: true  # gridproof uses every core by itself
