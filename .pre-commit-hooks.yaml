# The `--` keeps a file name that starts with a dash from being read as a flag.
- id: darn-validate
  name: darn validate
  description: Checks Markdown frontmatter against .stem files.
  entry: darn validate
  args: ["--"]
  language: node
  files: '(?i)(\.(md|markdown|mdx)|(^|/)\.stem)$'
- id: darn-fix
  name: darn fix
  description: Makes the frontmatter repairs that cannot change what an author meant.
  entry: darn fix
  args: ["--"]
  language: node
  files: '(?i)\.(md|markdown|mdx)$'
