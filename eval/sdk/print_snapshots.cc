// Prints requests for `zimo serve`, a line each.
// Usage: print_snapshots RULES COUNT

#include <cstdio>

#include "env/query/snapshot_json.h"
#include "eval/sdk/positions.h"

int main(int argc, char** argv) {
  const auto room = zimo::Room::Parse(argc == 3 ? argv[1] : "");
  const auto count = zimo::ParseInteger(argc == 3 ? argv[2] : "");
  if (!room.ok() || !count) {
    std::fputs("usage: print_snapshots RULES COUNT\n", stderr);
    return 2;
  }
  zimo::VisitPositions(
      *room, static_cast<int>(*count), [](const zimo::SeatView& view) {
        const zimo::Json json =
            zimo::SnapshotToJson(view.rules(), zimo::TakeSnapshot(view));
        std::puts(zimo::PrintJson(json).c_str());
      });
  return 0;
}
