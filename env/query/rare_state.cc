#include "env/query/rare_state.h"

namespace zimo {
namespace {

Status CheckDeclared(const Rules& rules, const Snapshot& snapshot, Seat seat) {
  const Declared declared = snapshot.seats[seat].notes.declared;
  if (declared == Declared::kNo) return Ok();
  if (rules.ready_call == ReadyCall::kNever) {
    return BadInput("these rules have no ready call");
  }
  if (snapshot.opening) return BadInput("nobody declares in the opening");
  if (declared == Declared::kAtDeal && !rules.ready_at_deal) {
    return BadInput("these rules have no call at the deal");
  }
  const bool in_turn = seat == snapshot.seat && !snapshot.asks_ready &&
                       snapshot.offer.tile == kNoTile;
  if (declared == Declared::kDeclaring &&
      (!in_turn || rules.ready_call == ReadyCall::kBeforeDraw)) {
    return BadInput("only a seat that is about to discard can be declaring");
  }
  if (declared != Declared::kDeclaring && in_turn && snapshot.after_call) {
    return BadInput("a seat that has declared makes no chow or pung");
  }
  return Ok();
}

Status CheckChowed(const Snapshot::Side& side) {
  if (side.notes.chowed.empty()) return Ok();
  int chows = 0;
  bool fits = true;
  for (const Meld& meld : side.melds) {
    if (meld.kind != MeldKind::kChow) continue;
    fits &= chows < side.notes.chowed.size() &&
            Contains(RunNamed(meld.tile), side.notes.chowed[chows]);
    ++chows;
  }
  if (fits && chows == side.notes.chowed.size()) return Ok();
  return BadInput("must be one tile of each chow, in order");
}

Status ReadNotes(const Rules& rules, const Snapshot& snapshot, Seat seat,
                 SeatNotes& notes) {
  const Snapshot::Side& side = snapshot.seats[seat];
  ZIMO_RETURN_IF_ERROR(CheckDeclared(rules, snapshot, seat).In("declared"));
  ZIMO_RETURN_IF_ERROR(CheckChowed(side).In("chowed"));
  notes = side.notes;
  // A host may list a face-down kong here, but a bot must not see its kind.
  for (const Meld& meld : side.melds) {
    if (rules.hidden_kongs && meld.kind == MeldKind::kConcealedKong) {
      notes.late_kongs.kinds &= ~Kind(meld.tile);
    }
  }
  const bool broke = side.state == SeatState::kBroke;
  const int most = broke ? 0 : rules.purse * rules.players;
  if (notes.purse < 0 || notes.purse > most) {
    return BadInput("purse: must be from 0 to ", most, ", not ", notes.purse);
  }
  if (notes.purse == 0 && !broke) notes.purse = rules.purse;
  if (notes.wall_left < 0 || notes.wall_left > snapshot.tiles_left ||
      (notes.wall_left > 0 && !rules.private_walls)) {
    return BadInput(
        "wall_left: needs private_walls, and is at most tiles_left");
  }
  return Ok();
}

Status CheckAsksReady(const Rules& rules, const Snapshot& snapshot) {
  if (!rules.ready_at_deal && rules.ready_call != ReadyCall::kBeforeDraw) {
    return BadInput("these rules have no ready call without a discard");
  }
  if (snapshot.opening || snapshot.after_call || snapshot.drawn != kNoTile ||
      snapshot.offer.tile != kNoTile) {
    return BadInput("it cannot come with opening, after_call, drawn or offer");
  }
  if (rules.ready_at_deal && snapshot.seat == snapshot.dealer) {
    return BadInput("the dealer is not asked at the deal");
  }
  const int left = rules.private_walls
                       ? snapshot.seats[snapshot.seat].notes.wall_left
                       : snapshot.tiles_left;
  if (!rules.ready_at_deal && left == 0) {
    return BadInput("the seat has no tile to draw");
  }
  return Ok();
}

}  // namespace

Status ReadRareState(const Room& room, const Snapshot& snapshot,
                     TileCensus& census, PublicState& table,
                     PrivateState& own) {
  const Rules& rules = room.rules();
  if (snapshot.asks_ready) {
    ZIMO_RETURN_IF_ERROR(CheckAsksReady(rules, snapshot).In("asks_ready"));
    table.phase = Phase::kReady;
  }
  if (!room.has_rare_rules()) return Ok();
  int in_walls = 0;
  for (Seat seat = 0; seat < rules.players; ++seat) {
    const Status read = ReadNotes(rules, snapshot, seat, table.notes[seat]);
    if (!read.ok()) return read.In(Cat("seats[", seat, "]"));
    in_walls += table.notes[seat].wall_left;
  }
  if (rules.private_walls && in_walls != snapshot.tiles_left) {
    return BadInput("wall_left: the seats' add up to ", in_walls,
                    ", but tiles_left is ", snapshot.tiles_left);
  }
  const SeatNotes& notes = table.notes[snapshot.seat];
  const bool has_face_down =
      rules.ready_face_down && notes.declared > Declared::kAtDeal;
  if (has_face_down != (snapshot.face_down != kNoTile)) {
    return BadInput("face_down: ",
                    has_face_down ? "is needed, as the seat has declared"
                                  : "the seat has laid no discard face down");
  }
  if (has_face_down) {
    ZIMO_RETURN_IF_ERROR(census.Add(snapshot.face_down).In("face_down"));
  }
  if (snapshot.self_draw_only &&
      !(rules.ready_pass_bars && notes.has_declared())) {
    return BadInput("self_draw_only: needs ready_pass_bars, and a seat that ",
                    "has declared");
  }
  own.face_down = snapshot.face_down;
  own.self_draw_only = snapshot.self_draw_only;
  if (rules.round_winds) table.round_wind = snapshot.round_wind;
  return Ok();
}

}  // namespace zimo
