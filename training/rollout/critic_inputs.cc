#include "training/rollout/critic_inputs.h"

#include <algorithm>
#include <cstddef>
#include <cstring>

namespace zimo {
namespace {

constexpr std::size_t kActionFields = offsetof(ChoiceFeatures, kind);

std::size_t CriticContextBytes(const LookAheadLayout& layout) {
  return sizeof(HiddenContext) + 1 + layout.table_bytes;
}

std::size_t CriticChoiceBytes(const LookAheadLayout& layout, bool sees_wall) {
  return sizeof(HandFeatures) + sizeof(Claims) + layout.choice_bytes -
         kActionFields + (sees_wall ? sizeof(WallOuts) : 0);
}

template <typename Fields>
std::uint8_t* Append(const Fields& fields, std::uint8_t* out) {
  std::memcpy(out, &fields, sizeof(fields));
  return out + sizeof(fields);
}

}  // namespace

std::vector<EncoderInput> CriticRow::Inputs(const proto::NetworkConfig& config,
                                            const LookAheadLayout& layout) {
  const auto context = static_cast<int>(CriticContextBytes(layout));
  const auto choice =
      static_cast<int>(CriticChoiceBytes(layout, config.critic_sees_wall()));
  return {{"context", 0, {context}},
          {"choice", context, {choice}, /*per_choice=*/true}};
}

CriticRow::CriticRow(const proto::NetworkConfig& config, const Table& table,
                     LookAheadRow look_ahead, Prospects& prospects,
                     bool against_opponents)
    : look_ahead_(look_ahead) {
  const LookAheadLayout& layout = look_ahead.layout;
  if (config.critic_sees_wall()) {
    wall_.emplace(table, prospects, look_ahead.wins);
  }
  if (config.critic_sees_hands()) {
    hidden_.emplace(table, prospects, layout.encoder->counts_plain_wins);
  }
  std::uint8_t* out =
      Append(hidden_ ? hidden_->Context() : HiddenContext{}, row_.data());
  *out++ = against_opponents;
  std::copy_n(look_ahead.bytes + layout.table, layout.table_bytes, out);
}

void CriticRow::EncodeChoice(int slot) {
  const LookAheadLayout& layout = look_ahead_.layout;
  const Action action = look_ahead_.ActionIn(slot);
  std::uint8_t* out =
      &row_[CriticContextBytes(layout) +
            slot * CriticChoiceBytes(layout, wall_.has_value())];
  out = Append(look_ahead_.ChoiceIn(slot).hand, out);
  out = Append(hidden_ ? hidden_->ClaimsOn(action) : Claims{}, out);
  out = std::copy(look_ahead_.ChoiceBytes(slot) + kActionFields,
                  look_ahead_.ChoiceBytes(slot + 1), out);
  if (wall_) Append(wall_->After(action), out);
}

}  // namespace zimo
