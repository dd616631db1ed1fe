#include "env/look_ahead/near_wins.h"

#include <algorithm>
#include <functional>

#include "base/bits.h"
#include "env/look_ahead/legal_waits.h"

namespace zimo {
namespace {

// What scoring a hand takes, in steps. Each wild tile multiplies its readings.
int WorkToScore(int wilds) { return 16 << std::min(2 * wilds, 7); }

bool ReadsLastTile(const Room& room) {
  using enum Fact;
  return ScoresInCode(room.rules()) ||
         std::ranges::any_of(std::array{kSingleWait, kWinsOnFour, kTileRank,
                                        kClosedWait, kEdgeWait, kPairWait,
                                        kWinsOnWild, kAnyWait, kAnyWaitShape},
                             [&room](Fact fact) { return room.Reads(fact); });
}

}  // namespace

NearWins::NearWins(const Room& room, const Win& holding,
                   const DiscardLanes& discards, const DistanceLanes& known,
                   int work)
    : room_(room),
      holding_(holding),
      discards_(discards),
      lanes_(discards.size() > 0 ? (1U << discards.size()) - 1
                                 : 1U << kWholeHandLane),
      last_tile_matters_(ReadsLastTile(room)),
      work_(work) {
  StoreBytes(known.missing, &best_.missing);
  for (const int lane : SetBits(lanes_)) {
    best_.wanted[lane] = known.wanted[lane];
  }
}

int NearWins::least() const {
  int least = Distance::kNever;
  for (const int lane : SetBits(lanes_)) {
    least = std::min<int>(least, best_.missing[lane]);
  }
  return least;
}

DistanceLanes NearWins::distances() const { return DistanceLanes::Of(best_); }

void NearWins::ScoreWaits(const DistanceLanes& shapes) {
  for (const int lane : SetBits(lanes_ & LaneBits(shapes.missing == 1))) {
    Win ready = holding_;
    if (lane != kWholeHandLane) {
      ready.hand.Remove(discards_.tiles().tiles()[lane]);
    }
    const KindSet waits = LegalWaits(room_, ready, shapes.wanted[lane]);
    if (waits == 0 && best_.missing[lane] > 1) continue;
    best_.missing[lane] = waits != 0 ? 1 : Distance::kNever;
    best_.wanted[lane] = waits;
  }
}

void NearWins::List(const Route& route, const RouteGoal& goal, int depth) {
  const auto consider = [&](const Completion& completion) {
    Consider(completion, goal, depth);
  };
  ForEachCompletion(room_, route, goal, depth + goal.rest.wilds, work_,
                    std::ref(consider));
}

void NearWins::Consider(const Completion& completion, const RouteGoal& goal,
                        int depth) {
  // A hand that is one nearer, but may not be won on any tile that it lacks,
  // can give up a tile that it holds and then win on that.
  const int draws = completion.gaps.size() - goal.rest.wilds;
  if (draws != depth && !(last_tile_matters_ && draws == depth - 1)) return;
  const TileBag kept =
      completion.used + holding_.hand.Only(goal.rest.wild_kinds);
  const unsigned spare =
      LaneBits(discards_.tiles().In((holding_.hand - kept).kinds())) |
      1U << kWholeHandLane;
  ChooseDraws(
      {completion, kept, spare & lanes_, depth, goal.rest.wild_kinds != 0}, 0,
      draws, {});
}

void NearWins::ChooseDraws(const Attempt& attempt, int next_gap, int draws,
                           const TileBag& drawn) {
  if (draws == 0) return Judge(attempt, drawn);
  const auto& gaps = attempt.completion.gaps;
  const KindSet gone =
      (attempt.kept + drawn + discards_.before().melded).AtLeast(kCopies);
  KindSet tried = 0;
  for (int gap = next_gap; gap + draws <= gaps.size() && work_ > 0; ++gap) {
    if (Contains(gone | tried, gaps[gap])) continue;
    tried |= Kind(gaps[gap]);
    --work_;
    ChooseDraws(attempt, gap + 1, draws - 1, drawn.With(gaps[gap]));
  }
}

bool NearWins::IsNews(const Attempt& attempt, KindSet kinds) const {
  bool is_news = false;
  for (const int lane : SetBits(attempt.spare)) {
    is_news |= best_.missing[lane] > attempt.depth ||
               (best_.missing[lane] == attempt.depth &&
                (kinds & ~best_.wanted[lane]) != 0);
  }
  return is_news;
}

bool NearWins::MayWinOn(const TileBag& tiles, Tile last) {
  work_ -= WorkToScore(tiles.CountIn(holding_.wild_kinds));
  Win win = holding_;
  win.hand = tiles.Without(last);
  win.tile = last;
  return MayWinAhead(room_, win);
}

void NearWins::Judge(const Attempt& attempt, const TileBag& drawn) {
  const TileBag tiles = attempt.kept + drawn;
  const bool redraws = drawn.size() < attempt.depth;
  const KindSet wilds_to_come =
      attempt.may_draw_wilds && !redraws
          ? holding_.wild_kinds &
                ~(tiles + discards_.before().melded).AtLeast(kCopies)
          : 0;
  for (const Tile last : SetBits((redraws ? attempt.kept : drawn).kinds())) {
    // The tile that must come last brings the hand no nearer before then.
    const TileBag earlier =
        last_tile_matters_ && !redraws ? drawn.Without(last) : drawn;
    const bool is_news = IsNews(attempt, earlier.kinds());
    if (is_news && MayWinOn(tiles, last)) {
      Note(attempt, earlier.kinds());
    } else if (is_news) {
      if (last_tile_matters_) continue;
      return;
    }
    if (wilds_to_come != 0 && IsNews(attempt, wilds_to_come)) {
      const Tile replaced = std::countr_zero(drawn.Without(last).kinds());
      const Tile wild = std::countr_zero(wilds_to_come);
      if (MayWinOn(tiles.Without(replaced).With(wild), last)) {
        Note(attempt, wilds_to_come);
      }
    }
    if (!last_tile_matters_) return;
  }
}

void NearWins::Note(const Attempt& attempt, KindSet wanted) {
  for (const int lane : SetBits(lanes_)) {
    if (((attempt.spare >> lane) & 1) != 0) {
      Offer(lane, attempt.depth, wanted);
    } else {
      Offer(lane, attempt.depth + 1,
            wanted | Kind(discards_.tiles().tiles()[lane]));
    }
  }
}

void NearWins::Offer(int lane, int missing, KindSet wanted) {
  const Distance nearer =
      Nearer(Distance{best_.missing[lane], best_.wanted[lane]},
             Distance{missing, wanted});
  best_.missing[lane] = static_cast<std::int8_t>(nearer.missing);
  best_.wanted[lane] = nearer.wanted;
}

}  // namespace zimo
