// What the critic reads: the hidden inputs, joined with a part of the
// look-ahead's row. It values one choice at a time, so it is given none of the
// fields that compare choices: a choice must not look worse for having had a
// good rival.
//
//   context: HiddenContext, 1 against opponents or 0 in self-play, and the
//            row's context from `win_value` on
//   choice:  its `hand`, Claims, the row's choice from `kind` on, and with
//            `critic_sees_wall` its WallOuts

#ifndef ZIMO_TRAINING_ROLLOUT_CRITIC_INPUTS_H_
#define ZIMO_TRAINING_ROLLOUT_CRITIC_INPUTS_H_

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "env/critic/hidden_inputs.h"
#include "env/critic/prospects.h"
#include "env/critic/wall_outs.h"
#include "env/observation/encoder.h"
#include "env/table/table.h"
#include "proto/training.pb.h"
#include "training/rollout/look_ahead_row.h"

namespace zimo {

// Makes the critic's row for the seat to act, with only the choices asked for.
class CriticRow {
 public:
  // The row's `context` and `choice`, as an encoder would describe them.
  static std::vector<EncoderInput> Inputs(const proto::NetworkConfig& config,
                                          const LookAheadLayout& layout);

  // The table, its look-ahead and its prospects must outlive the row.
  CriticRow(const proto::NetworkConfig& config, const Table& table,
            LookAheadRow look_ahead, Prospects& prospects,
            bool against_opponents);

  void EncodeChoice(int slot);
  const std::uint8_t* bytes() const { return row_.data(); }

 private:
  const LookAheadRow look_ahead_;
  std::optional<WallOutsCounter> wall_;
  std::optional<HiddenView> hidden_;
  std::array<std::uint8_t, kMaxRowBytes> row_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_ROLLOUT_CRITIC_INPUTS_H_
