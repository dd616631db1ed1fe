// The row of `routes` or `features` that a run makes at each decision, whatever
// its policy reads. The critic is shown a part of it, and the head start reads
// how near a win each choice is.

#ifndef ZIMO_TRAINING_ROLLOUT_LOOK_AHEAD_ROW_H_
#define ZIMO_TRAINING_ROLLOUT_LOOK_AHEAD_ROW_H_

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/status.h"
#include "env/observation/encoder.h"
#include "env/observation/features.h"
#include "env/observation/routes.h"

namespace zimo {

// Where the two encoders keep the parts that they have alike.
struct LookAheadLayout {
  template <typename Row>
  static LookAheadLayout Of(const Encoder* encoder) {
    using Context = decltype(Row::context);
    constexpr std::size_t kTable = offsetof(Context, win_value);
    return {encoder,
            offsetof(Row, context) + kTable,
            sizeof(Context) - kTable,
            offsetof(Row, actions),
            offsetof(Row, choices),
            sizeof(Row::choices) / Row::kSlots};
  }

  // Checkpoints from before `routes` name none.
  static StatusOr<LookAheadLayout> Named(std::string_view name) {
    if (name.empty() || name == "features") {
      return Of<Features>(*FindEncoder("features"));
    }
    if (name == "routes") return Of<Routes>(*FindEncoder(name));
    return BadInput("a critic cannot read ", Quoted(name));
  }

  bool is_routes() const { return choice_bytes == sizeof(RouteChoice); }

  const Encoder* encoder = nullptr;
  // The context, less the part that compares the choices.
  std::size_t table = 0;
  std::size_t table_bytes = 0;
  std::size_t actions = 0;
  std::size_t choices = 0;
  std::size_t choice_bytes = 0;
};

struct LookAheadRow {
  const std::uint8_t* ChoiceBytes(int slot) const {
    return bytes + layout.choices + slot * layout.choice_bytes;
  }
  const ChoiceFeatures& ChoiceIn(int slot) const {
    return *reinterpret_cast<const ChoiceFeatures*>(ChoiceBytes(slot));
  }
  Action ActionIn(int slot) const {
    return Action(bytes[layout.actions + slot]);
  }

  const LookAheadLayout& layout;
  const std::uint8_t* bytes;
  const DistanceLanes* wins =
      nullptr;  // Of EncodeRoutesAndWins, if it was used.
};

}  // namespace zimo

#endif  // ZIMO_TRAINING_ROLLOUT_LOOK_AHEAD_ROW_H_
