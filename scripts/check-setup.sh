#!/usr/bin/env bash
# Sets up a fresh copy under the given npm, with no compiler or Python, and loads what has native code.
set -euo pipefail
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cd "$(dirname "$0")/.."
cp -r package.json package-lock.json scripts "$copy"
cd "$copy"

mkdir no-tools
for tool in python python3 make cc c++ gcc g++; do ln -s /bin/false "no-tools/$tool"; done
said=$(PATH=$copy/no-tools:$PATH npx --yes --loglevel=error "npm@$1" run --silent prestart 2>&1) || { echo "$said"; exit 1; }
if (($(wc -l <<<"$said") > 5)); then
  echo "Setting up under npm $1 says too much: $said"
  exit 1
fi
node_modules/.bin/node -e "
  require('node:assert').match(process.version, /^v24\./);
  new (require('better-sqlite3'))(':memory:');
  for (const name of ['onnxruntime-node', 'sharp', 'vite']) require(name);
"
echo "A fresh copy sets up under npm $1."
