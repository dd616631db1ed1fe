#include "training/rollout/critic_inputs.h"

#include <cstring>
#include <vector>

namespace zimo {
namespace {

template <typename Whole, std::size_t kSize>
void CopyEnd(const Whole& whole, std::array<std::uint8_t, kSize>& out) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(&whole);
  std::memcpy(out.data(), bytes + sizeof(Whole) - kSize, kSize);
}

constexpr std::int64_t ChoiceBytes(bool sees_wall) {
  return sees_wall ? sizeof(CriticChoice) : offsetof(CriticChoice, wall);
}

}  // namespace

std::span<const EncoderInput> CriticRow::Inputs(
    const proto::NetworkConfig& config) {
  const auto inputs = [](bool sees_wall) {
    return new std::vector<EncoderInput>{
        {"context", offsetof(Row, context), {sizeof(CriticContext)}},
        {"choice",
         offsetof(Row, choices),
         {ChoiceBytes(sees_wall)},
         /*per_choice=*/true}};
  };
  static const auto* const kWithWall = inputs(true);
  static const auto* const kWithoutWall = inputs(false);
  return config.critic_sees_wall() ? *kWithWall : *kWithoutWall;
}

CriticRow::CriticRow(const proto::NetworkConfig& config, const Table& table,
                     const Features& features, Prospects& prospects,
                     bool against_opponents)
    : features_(features) {
  if (config.critic_sees_wall()) wall_.emplace(table, prospects);
  if (config.critic_sees_hands()) hidden_.emplace(table, prospects);
  row_.context.hidden = hidden_ ? hidden_->Context() : HiddenContext{};
  row_.context.against_opponents = against_opponents;
  CopyEnd(features.context, row_.context.table);
}

void CriticRow::EncodeChoice(int slot) {
  const ChoiceFeatures& seen = features_.choices[slot];
  const Action action(features_.actions[slot]);
  auto& choice = *reinterpret_cast<CriticChoice*>(
      &row_.choices[slot * ChoiceBytes(wall_.has_value())]);
  choice.hand = seen.hand;
  choice.claims = hidden_ ? hidden_->ClaimsOn(action) : Claims{};
  CopyEnd(seen, choice.action);
  if (wall_) choice.wall = wall_->After(action);
}

}  // namespace zimo
