// Hand analysis toward a win that the room allows. A complete hand is one,
// unless the room asks for a least value or has conditions. Then a ready hand's
// waits are scored, which is exact, and a hand further off is measured against
// the shapes that are worth enough, which is an estimate.
//
//   LegalAnalysis analysis(room, view.Holding());
//   const Distance after = analysis.WinAfterDiscard(tile);

#ifndef ZIMO_ENV_SCORING_LEGAL_ANALYSIS_H_
#define ZIMO_ENV_SCORING_LEGAL_ANALYSIS_H_

#include "env/hand/discard_lanes.h"
#include "env/hand/outlook.h"
#include "env/room.h"
#include "env/scoring/win.h"

namespace zimo {

// Its functions are those of HandAnalysis.
class LegalAnalysis {
 public:
  // `holding.hand` is all the concealed tiles; its tile and way are ignored.
  LegalAnalysis(const Room& room, const Win& holding)
      : room_(room),
        holding_(holding),
        has_least_(room.rules().min_value > 0 ||
                   !room.rules().conditions.empty()),
        shapes_(room, Hand(holding.hand, holding.melds, holding.wild_kinds,
                           holding.void_kinds)) {}

  const Hand& hand() const { return shapes_.hand(); }

  Outlook Now() { return Legal(holding_.hand, shapes_.Now()); }
  Outlook AfterDiscard(Tile tile) {
    return Legal(holding_.hand.Without(tile), shapes_.AfterDiscard(tile));
  }
  OutlookLanes AfterDiscards(const DiscardLanes& discards) {
    OutlookLanes each = shapes_.AfterDiscards(discards);
    if (has_least_) {
      each.win =
          discards.EachOf([this](Tile tile) { return WinAfterDiscard(tile); });
    }
    return each;
  }

  Distance WinNow() { return has_least_ ? Now().win : shapes_.WinNow(); }
  Distance WinAfterDiscard(Tile tile) {
    return has_least_ ? AfterDiscard(tile).win : shapes_.WinAfterDiscard(tile);
  }

 private:
  Outlook Legal(const TileBag& tiles, Outlook outlook) const {
    if (has_least_) outlook.win = ToLeastValue(tiles, outlook);
    return outlook;
  }
  Distance ToLeastValue(const TileBag& tiles, const Outlook& outlook) const;

  const Room& room_;
  const Win holding_;
  const bool has_least_;
  HandAnalysis shapes_;
};

// The kinds, among `candidates`, that `win.hand` may win on in `win.way`.
KindSet LegalWaits(const Room& room, Win win, KindSet candidates);

}  // namespace zimo

#endif  // ZIMO_ENV_SCORING_LEGAL_ANALYSIS_H_
