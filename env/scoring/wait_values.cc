#include "env/scoring/wait_values.h"

#include <algorithm>

#include "base/bits.h"
#include "env/scoring/scorer.h"

namespace zimo {
namespace {

// Only hands rich in wild tiles have more waits or readings than these.
constexpr int kMostWaitsScored = 5;
constexpr int kMostReadingsOfAWait = 8;

}  // namespace

WaitValues EstimateWaits(const Room& room, Win win, KindSet waits,
                         const TileBag& unseen) {
  const KindSet wild_waits = win.way.self_draw ? waits & win.wild_kinds : 0;
  const KindSet natural_waits = waits & ~win.wild_kinds;
  // A hand that waits only on wild tiles is valued by those.
  const KindSet scored = natural_waits != 0 ? natural_waits : wild_waits;
  const int stride = 1 + (CountKinds(scored) - 1) / kMostWaitsScored;

  WaitValues values;
  int index = 0;
  int value = 0;
  for (const Tile tile : SetBits(scored)) {
    // A wait that is skipped takes the value of the one before it.
    if (index++ % stride == 0) {
      win.tile = tile;
      value = EstimateWin(room, win, waits, kMostReadingsOfAWait);
    }
    values.least = index == 1 ? value : std::min(values.least, value);
    values.most = std::max(values.most, value);
    values.total += value * unseen.Count(tile);
  }
  // A wild tile stands for the best wait.
  values.total += values.most * unseen.CountIn(wild_waits & ~scored);
  values.outs = unseen.CountIn(natural_waits | wild_waits);
  return values;
}

}  // namespace zimo
