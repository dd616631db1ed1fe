// A trained policy as an agent. It plays its likeliest action, but see
// points.h.
//
//   ZIMO_ASSIGN_OR_RETURN(const BotFile file, ReadBotFile("bot.zimo"));
//   ZIMO_ASSIGN_OR_RETURN(const Bot bot, Bot::Create(file));
//   ZIMO_RETURN_IF_ERROR(bot.Covers(rules));
//   const Action action = bot.Decide(view, random);

#ifndef ZIMO_AGENTS_BOT_BOT_H_
#define ZIMO_AGENTS_BOT_BOT_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "agents/agent.h"
#include "agents/bot/bot_file.h"
#include "agents/network/interpreter.h"
#include "base/status.h"
#include "env/rules/room_family.h"

namespace zimo {

class Bot : public Agent {
 public:
  static StatusOr<Bot> Create(const BotFile& file);

  const RoomFamily& rooms() const { return rooms_; }
  const Encoder& encoder() const { return *encoder_; }
  const Interpreter& network() const { return network_; }

  // Fails for rules that the bot was not trained on, saying how they differ.
  // It can still play them, only perhaps badly.
  Status Covers(const Rules& rules) const;

  // None allocates. The row is what the bot's networks read.
  void Encode(const SeatView& view, std::uint8_t* row) const;
  Action Decide(const SeatView& view, Random& random) const override;
  Ranking Rank(const SeatView& view, Random& random) const override;
  void AddPoints(const SeatView& view, Ranking& ranking) const override;
  Ranking RankWithPoints(const SeatView& view, Random& random) const override;
  // Rank, for a caller that has the policy's logit for each legal action.
  Ranking RankFrom(const SeatView& view, std::span<const float> logits) const;
  std::string_view checksum() const override { return checksum_; }

 private:
  Bot(RoomFamily rooms, const Encoder& encoder, Interpreter network)
      : rooms_(std::move(rooms)),
        encoder_(&encoder),
        network_(std::move(network)) {}

  // Whether its points may overrule the policy here.
  bool WeighsWin(const SeatView& view) const {
    return plays_for_points_ && view.legal().Has(Action::Win());
  }
  void SetPoints(const SeatView& view, const std::uint8_t* row,
                 Ranking& ranking) const;
  Ranking Evaluate(const SeatView& view, bool with_points) const;

  RoomFamily rooms_;
  const Encoder* encoder_;
  Interpreter network_;
  std::optional<Interpreter> values_;
  std::string checksum_;
  float value_scale_ = 1;
  bool plays_for_points_ = false;
};

}  // namespace zimo

#endif  // ZIMO_AGENTS_BOT_BOT_H_
