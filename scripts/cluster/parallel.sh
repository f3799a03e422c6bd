#!/usr/bin/env bash
# Run a gridsh job as shards under GNU parallel, then print its report.
#
#   parallel.sh SHARDS FOLDER ARG...
#   parallel.sh 8 logs census --soups 1e7 --root mine
#
# ARG... is what would follow "gridsh". The same line again resumes the job.
# For other machines that share this folder, set
# PARALLEL="--sshloginfile hosts --workdir .".
set -euo pipefail
if [ $# -lt 3 ]; then
  echo "usage: $0 SHARDS FOLDER ARG..." >&2
  exit 2
fi
shards=$1 folder=$2
shift 2

# quote writes its arguments as a shell reads them.
quote() {
  local word apostrophe="'\\''"
  for word; do printf "'%s' " "${word//\'/$apostrophe}"; done
}

mkdir -p "$folder"
# parallel is handed whole command lines, since in a template it would replace {}, {.} and the like in ARG...
for ((i = 1; i <= shards; i++)); do
  quote gridsh "$@" --jobs 1 --shard "$i/$shards" --log "$folder/shard-$i-of-$shards.jsonl"
  printf '\0'
done | parallel --null --halt soon,fail=1 >/dev/null
gridsh merge "$folder"/shard-*-of-"$shards".jsonl
