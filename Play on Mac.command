#!/usr/bin/env bash
"$(dirname "$0")/scripts/start" table --lan
status=$?
if [ $status != 0 ] && [ $status != 130 ]; then
  read -rp "Press Return to close this window."
fi
exit $status
