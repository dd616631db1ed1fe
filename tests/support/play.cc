#include "tests/support/play.h"

#include "base/bits.h"
#include "env/hand/outlook.h"

namespace zimo {
namespace {

ActionSet NearestDiscards(const SeatView& view) {
  HandAnalysis analysis(view.room(), view.hand());
  int least = Distance::kNever;
  KindSet nearest = 0;
  for (const Tile tile : SetBits(view.legal().discards())) {
    const int missing = analysis.WinAfterDiscard(tile).missing;
    if (missing < least) nearest = 0;
    if (missing > least) continue;
    least = missing;
    nearest |= Kind(tile);
  }
  return ActionSet::Discards(nearest);
}

}  // namespace

Action ChooseAction(const SeatView& view, Style style, Random& random) {
  const ActionSet legal = view.legal();
  if (style == Style::kRandom || view.table().InOpening() ||
      legal.size() == 1) {
    return legal.Sample(random);
  }
  const bool rare_win = view.table().offer.robbing || view.in_sea();
  const int one_in = style == Style::kEager ? 1 : rare_win ? 2 : 30;
  if (legal.Has(Action::Win()) && random.Below(one_in) == 0) {
    return Action::Win();
  }
  ActionSet others;
  for (const Action action : legal) {
    if (action.kind() == ActionKind::kKong) return action;
    if (action == Action::Ready() && random.Below(4) > 0) return action;
    if (action != Action::Win()) others.Add(action);
  }
  return (legal.discards() != 0 ? NearestDiscards(view) : others)
      .Sample(random);
}

}  // namespace zimo
