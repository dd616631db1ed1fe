#include "env/observation/rare_state.h"

#include <algorithm>
#include <cstddef>

#include "base/bits.h"
#include "env/observation/layout.h"

namespace zimo {

void EncodeRareState(const SeatView& view, RareState& out) {
  out = {};
  if (!view.room().has_rare_rules()) return;
  const Rules& rules = view.rules();
  const PublicState& table = view.table();
  for (int steps = 0; steps < rules.players; ++steps) {
    const Seat seat = view.room().SeatAfter(view.seat(), steps);
    const SeatNotes& notes = table.notes[seat];
    KindBytes& marks = out.seat_marks[steps];
    int mark = 1;
    for (const KindsNote note : {notes.first_discards, notes.first_claims,
                                 notes.added_kongs, notes.late_kongs}) {
      for (const Tile tile : SetBits(note.kinds)) marks[tile] += mark;
      mark *= 2;
    }
    for (const Tile tile : notes.chowed) marks[tile] += mark;
    out.declared[steps] = static_cast<std::uint8_t>(notes.declared);
    out.wall_left[steps] = notes.wall_left;
    out.broke[steps] = table.states[seat] == SeatState::kBroke;
    if (rules.purse == 0) continue;
    const int purse = std::min(notes.purse, 0xFFFF);
    out.purse_share[steps] = (32 * notes.purse + rules.purse - 1) / rules.purse;
    out.purse_low[steps] = purse & 0xFF;
    out.purse_high[steps] = purse >> 8;
  }
  if (view.own().face_down != kNoTile) out.face_down[view.own().face_down] = 1;
  out.round_wind[table.round_wind] = rules.round_winds;
  out.asks_ready = table.phase == Phase::kReady;
  out.self_draw_only = view.own().self_draw_only;
}

Encoder WithRareState(Encoder first,
                      void (*encode)(const SeatView&, std::uint8_t*)) {
  using Struct = RareState;
  for (LayoutField field :
       {ZIMO_FIELD(seat_marks), ZIMO_FIELD(face_down), ZIMO_FIELD(declared),
        ZIMO_FIELD(purse_share), ZIMO_FIELD(purse_low), ZIMO_FIELD(purse_high),
        ZIMO_FIELD(wall_left), ZIMO_FIELD(broke), ZIMO_FIELD(round_wind),
        ZIMO_FIELD(asks_ready), ZIMO_FIELD(self_draw_only),
        ZIMO_FIELD(spare_state)}) {
    field.offset += first.bytes;
    first.layout.push_back(field);
  }
  ++first.version;
  first.bytes += sizeof(RareState);
  first.encode = encode;
  first.encode_each = nullptr;
  EncoderInput& whole = first.inputs[0];
  if (whole.scales.empty()) {
    whole.shape = {first.bytes};
    return first;
  }
  whole.shape[0] = first.bytes / kKinds;
  whole.scales.resize(whole.scales.size() + kMaxPlayers, 1.0F / 8);
  whole.scales.push_back(1);
  whole.scales.push_back(1.0F / 32);
  return first;
}

}  // namespace zimo
