#include "agents/bot/bot_file.h"

#include <cmath>
#include <string>

#include "tests/agents/bots.h"
#include "tests/support/results.h"

namespace zimo {
namespace {

std::string Bytes() { return SerializeBotFile(ShippedFile("ningdu")); }

std::string WithMetadata(const std::string& key, const std::string& value) {
  Safetensors file = Must(ParseSafetensors(Bytes()));
  file.metadata[key] = value;
  return SerializeSafetensors(file);
}

TEST(BotFileTest, ComesBackAsItWasWritten) {
  BotFile written = ShippedFile("xian");
  written.training = R"({"note": "自摸"})";
  const BotFile read = Must(ParseBotFile(SerializeBotFile(written)));
  EXPECT_TRUE(read.rooms == written.rooms);
  EXPECT_TRUE(read.network == written.network);
  EXPECT_EQ(read.training, written.training);
}

TEST(BotFileTest, TruncationAnywhereIsNamed) {
  const std::string bytes = Bytes();
  for (std::size_t size = 0; size < bytes.size(); size += 1 + size / 8) {
    EXPECT_TRUE(Refused(ParseBotFile(bytes.substr(0, size)), "truncated"))
        << size;
  }
  EXPECT_TRUE(
      Refused(ParseBotFile(bytes.substr(0, bytes.size() - 1)), "truncated"));
  EXPECT_TRUE(Refused(ParseBotFile(bytes + "more"), "corrupted"));
}

TEST(BotFileTest, AFlippedBitAnywhereIsRefused) {
  const std::string bytes = Bytes();
  for (std::size_t at = 0; at < bytes.size(); at += 1 + at / 64) {
    std::string damaged = bytes;
    damaged[at] ^= 1 << at % 5;
    EXPECT_TRUE(Refused(ParseBotFile(damaged), "cannot load the bot")) << at;
  }
  std::string damaged = bytes;
  damaged.back() ^= 1;
  EXPECT_TRUE(Refused(ParseBotFile(damaged), "checksum does not match"));
}

TEST(BotFileTest, ANewerFileAsksForANewerZimo) {
  EXPECT_TRUE(Refused(ParseBotFile(WithMetadata("format_version", "4")),
                      "format version 4, which needs a newer Zimo"));
  EXPECT_TRUE(Refused(ParseBotFile(WithMetadata("encoder_version", "9")),
                      "features version 9, which needs a newer Zimo"));
}

TEST(BotFileTest, OtherFilesAreToldApart) {
  EXPECT_TRUE(
      Refused(ParseBotFile(WithMetadata("format", "pt")), "not a Zimo bot"));
  EXPECT_TRUE(Refused(ParseBotFile("<html>404 Not Found</html>"),
                      "not a safetensors file"));
  EXPECT_TRUE(Refused(ReadBotFile("absent.zimo"), "cannot read absent.zimo"));
}

TEST(BotFileTest, WeightsThatCannotPlayAreRefused) {
  BotFile bot = ShippedFile("ningdu");
  bot.network.tensors.at("mix.bias").values[0] = std::nanf("");
  EXPECT_TRUE(Refused(ParseBotFile(SerializeBotFile(bot)), "non-finite"));
  bot = ShippedFile("ningdu");
  bot.network.tensors.erase("logit.weight");
  EXPECT_TRUE(Refused(ParseBotFile(SerializeBotFile(bot)),
                      "'logit.weight' is missing"));
}

}  // namespace
}  // namespace zimo
