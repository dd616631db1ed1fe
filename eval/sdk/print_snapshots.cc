// Prints requests for `zimo serve`, a line each.
// Usage: print_snapshots RULES COUNT

#include <cstdio>

#include "absl/strings/numbers.h"
#include "base/json.h"
#include "env/query/snapshot_json.h"
#include "eval/sdk/positions.h"

int main(int argc, char** argv) {
  const auto room = zimo::Room::Parse(argc == 3 ? argv[1] : "");
  int count = 0;
  if (argc != 3 || !room.ok() || !absl::SimpleAtoi(argv[2], &count)) {
    std::fputs("usage: print_snapshots RULES COUNT\n", stderr);
    return 2;
  }
  zimo::VisitPositions(*room, count, [](const zimo::SeatView& view) {
    const zimo::Json json =
        zimo::SnapshotToJson(view.rules(), zimo::TakeSnapshot(view));
    std::puts(zimo::PrintJson(json).c_str());
  });
  return 0;
}
