#include "env/observation/features/pattern_features.h"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <functional>
#include <utility>

namespace zimo {
namespace {

constexpr std::size_t kFirstByte = offsetof(HandFeatures, suit_sizes);
static_assert(kFirstByte + sizeof(PatternFeatures) ==
              offsetof(HandFeatures, main_jing));

void DescribeStraight(KindSet kinds, const TileBag& unseen,
                      PatternFeatures& out) {
  for (int suit = 0; suit < kSuits; ++suit) {
    const int held = CountKinds(kinds & GroupKinds(suit));
    if (held <= out.straight_held) continue;
    out.straight_held = held;
    out.straight_outs = unseen.CountIn(GroupKinds(suit) & ~kinds);
  }
}

}  // namespace

void DescribePatterns(const HandSetting& setting, const TileBag& tiles,
                      const Melds& melds, HandFeatures& out) {
  const KindSet naturals = ~setting.table.wild_kinds;
  const TileBag held = tiles.Only(naturals & ~setting.void_kinds);
  const TileBag all = held + melds.Tiles();
  const TileBag& unseen = setting.unseen;
  PatternFeatures more = {};

  std::array<std::pair<int, int>, kSuits> suits;
  for (int suit = 0; suit < kSuits; ++suit) {
    suits[suit] = {all.CountIn(GroupKinds(suit)),
                   unseen.CountIn(GroupKinds(suit))};
  }
  std::ranges::sort(suits, std::greater());
  for (int i = 0; i < kSuits; ++i) more.suit_sizes[i] = suits[i].first;
  more.long_suit_outs = suits[0].second;
  more.void_tiles = tiles.CountIn(naturals & setting.void_kinds);
  more.fours = CountKinds(all.AtLeast(kCopies));
  more.live_triplets = CountKinds(held.AtLeast(2) & (held + unseen).AtLeast(3));
  more.live_fours = CountKinds(all.AtLeast(3) & unseen.kinds());

  using enum Fact;
  const auto tests = [&room = setting.room](auto... facts) {
    return (room.Reads(facts) || ...);
  };
  if (tests(kStraight)) {
    DescribeStraight((held + melds.Tiles().Only(~melds.pungs())).kinds(),
                     unseen, more);
  }
  if (tests(kThirteenOrphans) && melds.empty()) {
    more.orphan_kinds = CountKinds(held.kinds() & kOrphanKinds);
  }
  if (tests(kNoTerminals, kTerminalInEveryGroup, kOnlyTerminals,
            kOnlyOrphans)) {
    more.orphan_tiles = all.CountIn(kOrphanKinds);
  }
  if (tests(kOnly258, kPair258)) more.tiles_258 = all.CountIn(k258Kinds);
  if (tests(kNoOpenMeld)) {
    more.open_melds = melds.size() - melds.Count(MeldKind::kConcealedKong);
  }
  std::memcpy(reinterpret_cast<std::uint8_t*>(&out) + kFirstByte, &more,
              sizeof(more));
}

}  // namespace zimo
