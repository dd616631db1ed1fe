// A trained policy as an agent. It plays its likeliest action.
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

// From a network's logit for each legal action.
Ranking RankByLogits(const ActionSet& legal, std::span<const float> logits);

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
  std::string_view checksum() const override { return checksum_; }

 private:
  Bot(RoomFamily rooms, const Encoder& encoder, Interpreter network)
      : rooms_(std::move(rooms)),
        encoder_(&encoder),
        network_(std::move(network)) {}

  void SetPoints(const SeatView& view, const Logits& stakes,
                 Ranking& ranking) const;
  Logits Evaluate(const Interpreter& network, const SeatView& view) const;

  RoomFamily rooms_;
  const Encoder* encoder_;
  Interpreter network_;
  std::optional<Interpreter> values_;
  std::string checksum_;
  float value_scale_ = 1;
};

}  // namespace zimo

#endif  // ZIMO_AGENTS_BOT_BOT_H_
