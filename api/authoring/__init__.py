"""Tools for those who write packs: export, check, new, diff, learn and suggest."""
