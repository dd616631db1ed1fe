// The counts that describe a hand's tiles and outs, after each discard at once.
// `features` and `routes` both have them.

#ifndef ZIMO_ENV_OBSERVATION_FEATURES_HAND_LANES_H_
#define ZIMO_ENV_OBSERVATION_FEATURES_HAND_LANES_H_

#include <array>

#include "env/hand/discard_lanes.h"
#include "env/observation/features/hand_features.h"
#include "env/observation/features/out_features.h"
#include "env/observation/features/slot_lanes.h"

namespace zimo {

// The kinds that make a run with two members of `kinds`, by where those lie.
struct Partners {
  explicit Partners(KindSet kinds)
      : over(Above(kinds) & Above(kinds, 2)),
        between(Above(kinds) & Below(kinds)),
        under(Below(kinds) & Below(kinds, 2)) {}

  KindSet all() const { return over | between | under; }

  // Those that are partners no longer once the kind `steps` below them is gone.
  KindSet Needing(int steps) const {
    if (steps == 2) return over & ~between & ~under;
    if (steps == 1) return (over | between) & ~under;
    if (steps == -1) return (between | under) & ~over;
    return under & ~between & ~over;
  }

  KindSet over;
  KindSet between;
  KindSet under;
};

inline constexpr std::array kNearSteps = {-2, -1, 1, 2};

inline KindSet Moved(KindSet kinds, int steps) {
  return steps > 0 ? Above(kinds, steps) : Below(kinds, -steps);
}

inline KindLanes RunPartnersAfter(const DiscardLanes& discards) {
  const Partners partners(discards.before().naturals.kinds());
  const TileLanes& tiles = discards.tiles();
  KindLanes left = KindLanes::Everywhere(partners.all());
#pragma GCC unroll 4
  for (const int steps : kNearSteps) {
    const ByteVector breaks =
        tiles.In(discards.Exactly(1) & Moved(partners.Needing(steps), -steps));
    left = left.Except(
        TileLanes((tiles.tiles() + Splat(steps)) | ~breaks).AsKinds());
  }
  return left;
}

// The fields from `ready` to `kong_outs`. Calls can supply what is `wanted`.
inline void DescribeAccepts(const HandSetting& setting, const KindBytes& unseen,
                            const KindWeights& outs,
                            const DiscardLanes& discards,
                            const DistanceLanes& win, const KindLanes& wanted,
                            HandLanes& out) {
  const Rules& rules = setting.room.rules();
  out.ready = -(win.missing == 1);
  out.accepted_kinds = KindWeights::Count(
      win.wanted & KindLanes::Everywhere(setting.unseen.kinds()));
  out.pung_accepts =
      rules.pung ? outs.Sum(wanted & discards.AtLeast(2)) : ByteVector{};
  out.chow_accepts =
      rules.chow ? outs.Sum(wanted & RunPartnersAfter(discards)) : ByteVector{};

  const TileLanes& tiles = discards.tiles();
  const ByteVector own_outs = tiles.From(unseen);
  out.pair_outs = Splat(setting.unseen.CountIn(discards.Exactly(2))) -
                  (own_outs & tiles.In(discards.Exactly(2))) +
                  (own_outs & tiles.In(discards.Exactly(3)));
  const KindSet live = setting.unseen.kinds();
  const KindSet melded = discards.before().melded.AtLeast(3);
  out.kong_outs = Splat(CountKinds(live & melded)) +
                  discards.CountAtLeast(3, live & ~melded);
}

// Each count is that of the whole hand, and what the discard changes in it.
inline void DescribeGroupsAfter(const HandSetting& setting,
                                const KindBytes& unseen,
                                const DiscardLanes& discards, HandLanes& out) {
  HandFeatures before;
  DescribeGroups(setting, discards.before(), before);
  const TileLanes& tiles = discards.tiles();
  const KindSet kinds = discards.before().naturals.kinds();
  const KindSet singles = discards.Exactly(1);
  const auto last_of = [&](KindSet among) { return tiles.In(singles & among); };

  out.kinds = discards.CountAtLeast(1);
  out.pairs = discards.CountAtLeast(2);
  out.triplets = discards.CountAtLeast(3);
  out.fours = discards.CountAtLeast(4);
  const KindSet runs = RunsIn(kinds);
  out.runs = Splat(before.runs) + last_of(runs) + last_of(runs << 1) +
             last_of(runs << 2);
  out.neighbours =
      Splat(before.neighbours) + last_of(Above(kinds)) + last_of(Below(kinds));
  out.honours = Splat(before.honours) + tiles.In(kinds & kHonourKinds);
  out.wilds = discards.wilds();
  out.melds = Splat(before.melds);

  KindSet near = 0;
  KindSet near_two = 0;
#pragma GCC unroll 4
  for (const int steps : kNearSteps) {
    near_two |= near & Moved(kinds, steps);
    near |= Moved(kinds, steps);
  }
  const Partners partners(kinds);
  out.loose = Splat(before.loose) + last_of(~near) -
              tiles.In(discards.Exactly(2) & ~near);
  out.run_outs =
      Splat(before.run_outs) + (tiles.From(unseen) & last_of(partners.all()));
  out.near_outs =
      Splat(before.near_outs) + (tiles.From(unseen) & last_of(near));
#pragma GCC unroll 4
  for (const int steps : kNearSteps) {
    // A single tile comes loose when its only neighbour goes.
    out.loose -= last_of(Moved(singles & ~near_two, steps));
    const ByteVector outs_there = tiles.From(unseen, steps);
    out.run_outs -=
        outs_there & last_of(Moved(partners.Needing(steps) & ~kinds, -steps));
    out.near_outs -= outs_there & last_of(Moved(~near_two & ~kinds, -steps));
  }

  const KindSet open = OpenNeighbours(kinds);
  out.open_neighbours =
      Splat(before.open_neighbours) + last_of(open) + last_of(open << 1);
  const KindSet exposed =
      discards.before().naturals.AtLeast(2) & ~partners.between;
  out.lone_pairs =
      Splat(before.lone_pairs) +
      tiles.In(discards.Exactly(2) & ~Above(kinds) & ~Below(kinds)) -
      last_of(Above(exposed)) - last_of(Below(exposed));
  const KindSet dead = ~setting.unseen.kinds();
  out.dead_pairs = Splat(before.dead_pairs) +
                   tiles.In(discards.Exactly(2) & dead) -
                   tiles.In(discards.Exactly(3) & dead);
}

inline void DescribeOutsAfter(const HandSetting& setting,
                              const KindWeights& outs,
                              const DiscardLanes& discards,
                              const KindLanes& wanted, HandLanes& out) {
  const KindLanes twice = discards.AtLeast(2);
  DescribeOuts<KindLanes>(
      setting,
      {wanted, discards.AtLeast(1) ^ twice, twice ^ discards.AtLeast(3)},
      [&](const KindLanes& kinds, KindSet among)
          __attribute__((always_inline)) {
            return outs.Sum(kinds & KindLanes::Everywhere(among));
          },
      out);
}

inline void DescribeJingAfter(const HandSetting& setting, const TileBag& tiles,
                              const DiscardLanes& discards, HandLanes& out) {
  const Tile indicator = setting.table.indicator;
  if (indicator == kNoTile) return;
  out.main_jing =
      Splat(tiles.Count(indicator)) + discards.tiles().In(Kind(indicator));
  const KindSet second = setting.room.JingKinds(indicator) & ~Kind(indicator);
  out.second_jing = Splat(tiles.CountIn(second)) + discards.tiles().In(second);
}

}  // namespace zimo

#endif  // ZIMO_ENV_OBSERVATION_FEATURES_HAND_LANES_H_
