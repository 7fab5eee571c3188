appId: org.ontoscribe.app
artifactName: ${name}-${version}-${os}-${arch}.${ext}
icon: resources/icon.png
# The engine is plain Node, which cannot read an archive.
asar: false
npmRebuild: false
electronLanguages: [en-US]
directories:
  buildResources: resources
fileAssociations:
  - ext: ontoscribe
    name: Ontoscribe project
    mimeType: application/x-ontoscribe
    role: Editor
files:
  - "{bin,out,resources,workflow}/**"
  - "!**/*.{map,ts,mts,cts,md}"
  - "!**/node_modules/{@tensorflow/tfjs-node-gpu,@types,core-js}/**"
  - "!**/node_modules/node-*/{share,lib/node_modules}/**"
  # These headers and better-sqlite3's sources stay, to build it on an old Linux.
  - "!**/node_modules/node-*/include/node/!(*_api*.h){,/**}"
  - "!**/node_modules/{webgpu/dist,better-sqlite3/prebuilds}/!(${platform}*){,/**}"
  # Node loads one bundle of each TensorFlow.js package.
  - "!**/node_modules/@tensorflow/*/{src,dist}/**/!(*.node.js|*.wasm)"
linux:
  target: [AppImage, tar.gz]
  category: Science
appImage:
  # The default would turn the sandbox off on every system.
  executableArgs: []
mac:
  # Ad hoc. Apple Silicon calls an app with no signature at all damaged.
  identity: "-"
  # It serves only notarisation, and would refuse to load libraries that are signed ad hoc.
  hardenedRuntime: false
  target: dmg
  category: public.app-category.education
win:
  target: nsis
nsis:
  # A file association needs an install for the whole machine.
  perMachine: true
  oneClick: false
