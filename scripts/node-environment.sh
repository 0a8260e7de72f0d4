# Installs the tools that check the pages: eslint, tsc and axe-core. Source it from the project's root, after
# python-environment.sh, which brings Node.js and npm.
[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund --loglevel error
