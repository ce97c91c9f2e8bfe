- id: kifu-check
  name: kifu check
  description: Replay every changed game record, and fail on an illegal move or an unsettled merge conflict.
  entry: kifu check --deny conflict --
  language: rust
  files: (?i)\.(pdn|bushi)$
- id: kifu-fmt
  name: kifu fmt --check
  description: Fail if a changed game record is not in its canonical text.
  entry: kifu fmt --check --
  language: rust
  files: (?i)\.(pdn|bushi)$
