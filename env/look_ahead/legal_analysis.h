// The distance to a legal win alone, for agents that ask about one discard
// after another. In a room where every complete hand wins, that needs no
// routes.
//
//   LegalAnalysis analysis(room, view.Holding());
//   const Distance after = analysis.WinAfterDiscard(tile);

#ifndef ZIMO_ENV_LOOK_AHEAD_LEGAL_ANALYSIS_H_
#define ZIMO_ENV_LOOK_AHEAD_LEGAL_ANALYSIS_H_

#include <variant>

#include "env/hand/outlook.h"
#include "env/look_ahead/look_ahead.h"
#include "env/room.h"
#include "env/scoring/win.h"

namespace zimo {

class LegalAnalysis {
 public:
  // The arguments are as for LookAhead, with every held kind as a discard.
  LegalAnalysis(const Room& room, const Win& holding,
                const TileBag* unseen = nullptr,
                const SearchEffort& effort = kEffortToPlay) {
    if (room.routes().bars_wins()) {
      analysis_.emplace<LookAhead>(room, holding, DiscardsIfDue(holding.hand),
                                   effort, unseen);
    } else {
      analysis_.emplace<HandAnalysis>(
          room,
          Hand(holding.hand, holding.melds, holding.wild_kinds,
               holding.void_kinds),
          DiscardsIfDue(holding.hand) != 0);
    }
  }

  const Hand& hand() const {
    const auto* ahead = std::get_if<LookAhead>(&analysis_);
    return ahead != nullptr ? ahead->hand()
                            : std::get_if<HandAnalysis>(&analysis_)->hand();
  }

  Distance WinNow() {
    const auto* ahead = std::get_if<LookAhead>(&analysis_);
    return ahead != nullptr ? ahead->WinNow()
                            : std::get_if<HandAnalysis>(&analysis_)->WinNow();
  }

  Distance WinAfterDiscard(Tile tile) {
    const auto* ahead = std::get_if<LookAhead>(&analysis_);
    return ahead != nullptr
               ? ahead->win()[ahead->LaneOf(tile)]
               : std::get_if<HandAnalysis>(&analysis_)->WinAfterDiscard(tile);
  }

 private:
  std::variant<std::monostate, HandAnalysis, LookAhead> analysis_;
};

}  // namespace zimo

#endif  // ZIMO_ENV_LOOK_AHEAD_LEGAL_ANALYSIS_H_
