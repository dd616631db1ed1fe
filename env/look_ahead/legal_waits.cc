#include "env/look_ahead/legal_waits.h"

#include "base/bits.h"
#include "env/scoring/official/official_scorer.h"
#include "env/scoring/scorer.h"

namespace zimo {
namespace {

// Only hands rich in wild tiles have more.
constexpr int kMostReadingsAhead = 200;

Score LegalScore(const Room& room, const Win& win) {
  Score score = ScoreFirstReadings(room, win, kMostReadingsAhead);
  score.wins = CountsEnough(room.rules(), win.way, score);
  return score;
}

bool MayStillDeclare(const Room& room, const Win& win) {
  return MayDeclareWhenReady(room.rules()) &&
         win.setting.declared == Declared::kNo;
}

Win Declaring(Win win) {
  win.setting.declared = Declared::kInPlay;
  return win;
}

// Whether the win is one that a seat may declare for.
bool AllowsCall(const Room& room, Score score) {
  score.facts[Fact::kLive] = 1;
  return score.wins && room.rows().ready_when.Passes(score.facts);
}

// With no ready call. Chinese Official's chicken hand and melded hand count
// more on a discard than self-drawn.
bool MayWinSilently(const Room& room, Win win) {
  const Rules& rules = room.rules();
  if (rules.scoring != Scoring::kOfficial) return LegalScore(room, win).wins;
  if (HasOnlyOfficialFan(rules)) {
    // The most that a chicken hand can count if it is self-drawn.
    constexpr int kChickenDrawn =
        RowOf(Fan::kSelfDrawn).points + RowOf(Fan::kTwoConcealedPungs).points;
    const int count = CountOfficial(room, win);
    if (count == 0 || count >= rules.min_value) return count > 0;
    if (count > kChickenDrawn && win.melds.size() < kSetsInHand) return false;
  } else if (LegalScore(room, win).wins) {
    return true;
  }
  win.way = {};
  return rules.discard_wins && LegalScore(room, win).wins;
}

}  // namespace

bool MayWinAhead(const Room& room, Win win) {
  win.way = {.self_draw = room.routes().plans_self_draw()};
  return (MayStillDeclare(room, win) &&
          AllowsCall(room, LegalScore(room, Declaring(win)))) ||
         MayWinSilently(room, win);
}

KindSet LegalWaits(const Room& room, Win holding, KindSet candidates) {
  holding.way = {.self_draw = room.routes().plans_self_draw()};
  KindSet waits = 0;
  if (MayStillDeclare(room, holding)) {
    // One wait that allows the call lets the seat win on its others too.
    bool may_declare = false;
    for (const Tile tile : SetBits(candidates)) {
      holding.tile = tile;
      const Score score = LegalScore(room, Declaring(holding));
      if (score.wins) waits |= Kind(tile);
      may_declare = may_declare || AllowsCall(room, score);
    }
    if (!may_declare) waits = 0;
  }
  for (const Tile tile : SetBits(candidates & ~waits)) {
    holding.tile = tile;
    if (MayWinSilently(room, holding)) waits |= Kind(tile);
  }
  return waits;
}

}  // namespace zimo
