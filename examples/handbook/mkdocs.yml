site_name: Press Handbook
nav:
  - index.md
  - Washing the aples: washing.md
  - pressing.md
  - bottling.md
  - cleaning.md
