appId: dev.selvedge.app
productName: Selvedge
directories:
  output: dist
files:
  - out/**
  - resources/**
# The system can load a native library only from a real file.
asarUnpack:
  - resources/runner/**
  - node_modules/@duckdb/**
  - node_modules/better-sqlite3/**
  - node_modules/@parcel/watcher*/**
# Every native dependency ships one Node-API binary that serves both Node and Electron.
npmRebuild: false
electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
mac:
  target: dmg
  category: public.app-category.developer-tools
win:
  target: nsis
linux:
  target: AppImage
  category: Development
