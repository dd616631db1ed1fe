// What a graph is refused for, and what running one costs. The operations'
// results are checked against LibTorch's, in tests/training.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "agents/bot/bot.h"
#include "agents/network/graph_check.h"
#include "env/table/match.h"
#include "env/table/table.h"
#include "eval/allocation_count.h"
#include "tests/agents/bots.h"
#include "tests/fuzz/graph_target.h"
#include "tests/support/results.h"
#include "training/networks/architecture.h"

namespace zimo {
namespace {

// The last node is `y`, and a tensor is named for its shape.
Status Check(std::string_view nodes, std::string_view encoder = "features") {
  ZIMO_ASSIGN_OR_RETURN(
      const Network network,
      NetworkFromJson(Cat(R"({"frozen": [], "outputs": {"logits": "y"}, )",
                          R"("nodes": [)", nodes, "]}")));
  return CheckGraph(network, Must(FindEncoder(encoder))->inputs).status();
}

std::string NodeOf(std::string_view op, std::string_view rest,
                   std::string_view name = "y") {
  return Cat(R"({"name": ")", name, R"(", "op": ")", op, R"(", "inputs": )",
             rest, "}");
}

TEST(GraphTest, ADamagedGraphIsRefusedByName) {
  EXPECT_TRUE(IsOk(Check(NodeOf("linear", R"(["context", "4x128"])"))));
  EXPECT_TRUE(Refused(Check(NodeOf("lstm", R"(["context"])")), "lstm"));
  EXPECT_TRUE(Refused(Check(NodeOf("linear", R"(["context", "4x127"])")),
                      "node 'y' (linear)"));
  EXPECT_TRUE(Refused(Check(NodeOf("relu", R"(["y"])")), "'y' is missing"));
  EXPECT_TRUE(Refused(Check(NodeOf("add", R"(["context"])")), "1 input(s)"));
  EXPECT_TRUE(Refused(Check(NodeOf("linear", R"(["context", "context"])")),
                      "must be a stored tensor"));
  EXPECT_TRUE(Refused(Check(NodeOf("relu", R"(["context"])", "z")),
                      "gives the logits"));
  EXPECT_TRUE(Refused(Check(Cat(NodeOf("relu", R"(["context"])", "z"), ",",
                                NodeOf("relu", R"(["context"])"))),
                      "nothing uses node 'z'"));
  EXPECT_TRUE(Refused(Check(NodeOf("relu", R"(["context"])"), "tensor"),
                      "'context' is missing"));
  EXPECT_TRUE(Refused(
      Check(NodeOf("take", R"(["context"], "axis": 0, "indices": [128])")),
      "(take)"));
}

TEST(GraphTest, ASmallFileCannotAskForAHugeComputation) {
  EXPECT_TRUE(Refused(Check(Cat(NodeOf("add", R"(["context", "4096x1"])", "a"),
                                ",", NodeOf("add", R"(["a", "4096x1x1"])"))),
                      "too large"));
  std::string chain = NodeOf("relu", R"(["context"])", "n0");
  for (int node = 1; node <= kMaxNodes; ++node) {
    chain += "," + NodeOf("relu", Cat(R"([")", "n", node - 1, R"("])"),
                          node == kMaxNodes ? "y" : Cat("n", node));
  }
  EXPECT_TRUE(Refused(Check(chain), "more than 4096 nodes"));
}

TEST(GraphTest, ABotMustHaveALogitForEachOfItsRoomsActions) {
  BotFile bot = ShippedFile("ningdu");
  bot.network = Must(NetworkFromJson(
      Cat(R"({"frozen": [], "outputs": {"logits": "y"}, "nodes": [)",
          NodeOf("slice", R"(["context"], "axis": 0, "start": 0, "end": 125)"),
          "]}")));
  EXPECT_TRUE(IsOk(CheckBot(bot)));
  bot.rooms = RoomFamily(RoomOf("sichuan").rules());
  EXPECT_TRUE(Refused(CheckBot(bot), "needs [155]"));
}

// Its working memory does not fit the stack, so threads share a pool.
TEST(InterpreterTest, ALargeNetworkAllocatesNothingOnAnyThread) {
  const Room& room = RoomOf("xian");
  proto::NetworkConfig config;
  config.set_depth(2);
  config.set_width(64);
  Random random;
  const Encoder* tensor = Must(FindEncoder("tensor"));
  const Bot bot = Must(Bot::Create(
      {RoomFamily(room.rules()), tensor,
       Must(Must(FindArchitecture("resnet"))
                .make({config, *tensor, room.actions(), random}))}));
  const auto play = [&] {
    Random unused;
    Table table(room, DealHand(room, Dealing::kFixed, {}));
    float sum = 0;
    while (!table.done()) {
      const Ranking ranking = bot.Rank(table.view(), unused);
      sum += ranking[0].probability;
      table.Apply(ranking[0].action);
    }
    return sum;
  };
  const std::int64_t before = AllocationCount();
  const float alone = play();
  EXPECT_EQ(AllocationCount(), before);

  std::array<float, 5> together = {};
  {
    std::vector<std::jthread> threads;
    threads.reserve(together.size());
    for (float& sum : together) threads.emplace_back([&] { sum = play(); });
  }
  for (const float sum : together) EXPECT_EQ(sum, alone);
}

}  // namespace
}  // namespace zimo
