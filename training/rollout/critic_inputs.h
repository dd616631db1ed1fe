// What the critic reads: the hidden inputs, joined with a part of `features`.
// It values one choice at a time, so it is given none of the features that
// compare choices: a choice must not look worse for having had a good rival.

#ifndef ZIMO_TRAINING_ROLLOUT_CRITIC_INPUTS_H_
#define ZIMO_TRAINING_ROLLOUT_CRITIC_INPUTS_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "env/critic/hidden_inputs.h"
#include "env/critic/wall_outs.h"
#include "env/observation/encoder.h"
#include "env/observation/features.h"
#include "proto/training.pb.h"

namespace zimo {

struct CriticContext {
  HiddenContext hidden;
  std::uint8_t against_opponents;  // 0 in self-play.
  // ContextFeatures from `win_value` on.
  std::array<std::uint8_t,
             sizeof(ContextFeatures) - offsetof(ContextFeatures, win_value)>
      table;
};

struct CriticChoice {
  HandFeatures hand;
  Claims claims;
  // ChoiceFeatures from `kind` on.
  std::array<std::uint8_t,
             sizeof(ChoiceFeatures) - offsetof(ChoiceFeatures, kind)>
      action;
  // Only with `critic_sees_wall`. Otherwise the next choice starts here.
  WallOuts wall;
};

// Makes the critic's row for the seat to act, with only the choices asked for.
class CriticRow {
 public:
  // The row's `context` and `choice`, as an encoder would describe them.
  static std::span<const EncoderInput> Inputs(
      const proto::NetworkConfig& config);

  // The table, its features and its prospects must outlive the row.
  CriticRow(const proto::NetworkConfig& config, const Table& table,
            const Features& features, Prospects& prospects,
            bool against_opponents);

  void EncodeChoice(int slot);

  const std::uint8_t* bytes() const {
    return reinterpret_cast<const std::uint8_t*>(&row_);
  }

 private:
  struct Row {
    CriticContext context;
    std::array<std::uint8_t, sizeof(CriticChoice) * Features::kSlots> choices;
  };

  const Features& features_;
  std::optional<WallOutsCounter> wall_;
  std::optional<HiddenView> hidden_;
  Row row_;
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_ROLLOUT_CRITIC_INPUTS_H_
