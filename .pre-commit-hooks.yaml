# For https://pre-commit.com. docs/ci.md shows how to use them.
- id: aboutness
  name: page titles
  description: Audits the titles of the HTML files that are being committed.
  entry: aboutness analyse
  language: python
  types: [html]
  require_serial: true

- id: aboutness-site
  name: page titles of the site
  description: Audits a whole site, whose folder is given in args.
  entry: aboutness analyse
  language: python
  pass_filenames: false
