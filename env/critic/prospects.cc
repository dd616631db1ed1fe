#include "env/critic/prospects.h"

#include <algorithm>

#include "env/look_ahead/look_ahead.h"
#include "env/scoring/wait_values.h"

namespace zimo {
namespace {

bool Alike(const Melds& a, const Melds& b) {
  return std::ranges::equal(a, b, [](const Meld& first, const Meld& second) {
    return first.kind == second.kind && first.tile == second.tile;
  });
}

Prospect Appraise(const SeatView& view, const TileBag& tiles) {
  Prospect prospect;
  prospect.tiles = tiles;
  if (view.table().states[view.seat()] == SeatState::kPlaying) {
    prospect.callable = kAllKinds & ~view.void_kinds();
  }
  // A seat that has had its sea-zone draw holds 14 tiles and no more hope.
  if (tiles.size() % 3 != 1 || view.table().IsOut(view.seat())) return prospect;
  const KindSet wild_kinds = view.table().wild_kinds;
  HandAnalysis analysis(view.room(), view.HandOf(tiles, view.melds()),
                        /*for_discards=*/false);
  prospect.outlook = analysis.Now();
  if (view.room().routes().bars_wins()) {
    prospect.outlook.win =
        LookAhead(view.room(), view.Holding(tiles, view.melds()), 0,
                  kEffortToGlance)
            .WinNow();
  }
  prospect.wilds = analysis.hand().wilds;
  if (prospect.outlook.win.missing != 1) return prospect;

  prospect.waits = prospect.outlook.win.wanted;
  // Face-up tiles are left out, so that the result holds while the hand does.
  const TileBag others = tiles.Complement(view.rules().tiles);
  const auto mean_value = [&](WinWay way) {
    const Win win = view.Holding(tiles, view.melds(), way);
    const WaitValues values = EstimateWaits(
        view.room(), win, prospect.waits & ~(way.self_draw ? 0 : wild_kinds),
        others);
    return static_cast<float>(values.total) /
           static_cast<float>(std::max(values.outs, 1));
  };
  prospect.self_draw_value = mean_value({.self_draw = true});
  if (view.rules().discard_wins) prospect.discard_value = mean_value({});
  if (view.rules().rob_kongs) {
    prospect.robbing_value = mean_value({.rob = true});
  }
  return prospect;
}

}  // namespace

const Prospect& Prospects::Of(const Table& table, Seat seat) {
  const SeatView view = table.ViewOf(seat);
  const Tile drawn = view.own().drawn;
  const TileBag tiles =
      drawn == kNoTile ? view.tiles() : view.tiles().Without(drawn);
  Known& known = known_[seat];
  if (known.prospect.tiles != tiles || known.room != &table.room() ||
      known.wild_kinds != view.table().wild_kinds ||
      known.void_kinds != view.void_kinds() ||
      known.state != view.table().states[seat] ||
      !Alike(known.melds, view.melds())) {
    known = {&table.room(),     view.table().wild_kinds,
             view.void_kinds(), view.table().states[seat],
             view.melds(),      Appraise(view, tiles)};
  }
  return known.prospect;
}

TileBag FaceDownTiles(const Table& table) {
  const PublicState& shown = table.public_state();
  TileBag elsewhere = shown.face_up;
  for (Seat seat = 0; seat < table.room().players(); ++seat) {
    const PrivateState& own = table.ViewOf(seat).own();
    elsewhere += own.tiles;
    if (!table.room().has_extended_state()) continue;
    for (const Meld& meld : own.melds) {
      if (meld.kind == MeldKind::kConcealedKong) elsewhere += meld.Tiles();
    }
    if (own.face_down != kNoTile) elsewhere.Add(own.face_down);
    if (shown.phase != Phase::kExchange) continue;
    for (const Tile tile : own.given) elsewhere.Add(tile);
  }
  for (const Tile tile : table.set_aside()) elsewhere.Add(tile);
  if (shown.indicator != kNoTile && !shown.indicator_taken) {
    elsewhere.Add(shown.indicator);
  }
  return elsewhere.Complement(table.room().rules().tiles);
}

}  // namespace zimo
