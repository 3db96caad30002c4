appId: app.touchline.desk
artifactName: touchline-${version}-${os}-${arch}.${ext}
icon: resources/icon.png
npmRebuild: false

files:
  - out/{main,preload,renderer,playout}/**
  - models/**
  - resources/**
  - '!node_modules/{node,node-*-x64,node-*-arm64}/**'
  - '!node_modules/better-sqlite3/{deps,src}/**'
  - from: out/node_modules
    to: node_modules
asarUnpack:
  - '**/onnxruntime-node/bin/**'
  - node_modules/better-sqlite3/prebuilds/**
  - node_modules/@img/**
extraResources:
  - from: .cache/encoders
    to: encoders

electronFuses:
  # The encoder and training run as child processes of plain Node, and start children of their own.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true

linux:
  # scripts/deb.ts wraps this folder.
  target: dir
  executableName: touchline-console
  category: AudioVideo
  maintainer: The Touchline project
win:
  target: nsis
mac:
  target: dmg
  category: public.app-category.video
