- id: darn-validate
  name: darn validate
  description: Checks Markdown frontmatter against .stem files.
  entry: darn validate
  language: node
  files: '(?i)(\.(md|markdown|mdx)|(^|/)\.stem)$'
- id: darn-fix
  name: darn fix
  description: Makes the frontmatter repairs that cannot change what an author meant.
  entry: darn fix
  language: node
  files: '(?i)\.(md|markdown|mdx)$'
