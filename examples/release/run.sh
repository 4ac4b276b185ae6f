#!/usr/bin/env bash
# Takes one change from a pull request to production, and back. It needs `promptc` on the PATH, and PROMPTC_URL and an
# admin's PROMPTC_KEY for a new store. With BACKEND_URL, the compiles go to that replica.
set -eu
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cp "$(dirname "$0")/promptc.yaml" "$folder"
cd "$folder"

run() {
  echo "\$ $1"
  eval "$1" 2>&1 || echo "(exit code $?)"
}
edit() { sed -i.old "$1" promptc.yaml; }
ask() {
  PROMPTC_URL=${BACKEND_URL:-$PROMPTC_URL} promptc compile --name support --app shop --state '{"name":"Kim"}' "$@" |
    grep -e help -e days
}

run 'promptc apply promptc.yaml --label production --note "First release"'
run 'VIEWER=$(promptc keys create pull-requests --role viewer 2>/dev/null)'

# The pull request. Its first try needs a value that today's callers do not send.
edit 's/30 days/60 days/; s/You help {{name}}\./You help {{name}}, who is on the {{plan}} plan./; s/name: Kim/name: Kim, plan: gold/'
run 'promptc test promptc.yaml'
run 'PROMPTC_KEY=$VIEWER promptc diff promptc.yaml --label production'
edit 's/^    tests:/    defaults: { plan: free }\
&/'
run 'PROMPTC_KEY=$VIEWER promptc diff promptc.yaml --label production | tail -n 4'

run 'promptc apply promptc.yaml --label staging --note "Longer refunds"'
run 'ask --label staging'
run 'ask --label production'

run 'promptc release production --same-as staging --percent 10 --note "Longer refunds"'
run 'ask --label production --rollout-key user-1'
run 'ask --label production --rollout-key user-3'

run 'promptc release production --percent 100'
run 'ask --label production --rollout-key user-1'

run 'promptc release production tag:shop/refund@1 support@1 --note "Too many refunds"'
run 'ask --label production --rollout-key user-1'
run 'ask --label production --revision 6'
