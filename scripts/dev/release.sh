# shellcheck shell=bash
# The command of ./dev that runs the slow checks, which CI leaves out.

# It goes on after a failure, since a whole run takes over an hour.
command_release-check() {
  local check failed=()
  for check in races minimal arm windows sanitize consumers latest; do
    echo "dev: $check" >&2
    ./dev "$check" || failed+=("$check")
  done
  ((${#failed[@]} == 0)) || echo "dev: these failed: ${failed[*]}" >&2
  ((${#failed[@]} == 0))
}
