#include <memory>
#include <string>

#include "absl/strings/str_format.h"
#include "base/json.h"
#include "cli/commands.h"
#include "cli/hand_arguments.h"
#include "env/query/hand_query_json.h"

namespace zimo {
namespace {

std::string ShantenWords(int shanten) {
  if (shanten < 0) return "Complete (胡牌)";
  return shanten == 0 ? "Ready (听牌)" : Cat(shanten, " from ready (向听)");
}

std::string DescribeRoute(const Json& route) {
  const auto name = route["name"].get<std::string>();
  const auto label = route["label"].get<std::string>();
  std::string text = Cat("\n  toward ", name);
  if (label != name) text += Cat(" (", label, ")");
  text += Cat(", worth ", route["value"].get<int>());
  if (const int calls = route.value("calls", 0); calls > 0) {
    text += calls == 1 ? " after a call" : Cat(" after ", calls, " calls");
  }
  text += ": ";
  if (route.contains("discard")) {
    text += Cat("discard ", route["discard"].get<std::string>(), ", ");
  }
  return Cat(text, "shanten ", route["shanten"].get<int>(), ", ",
             route["unseen"].get<int>(), " unseen");
}

std::string DescribeHint(const Json& /*request*/, const Json& answer) {
  const int nearest = answer["shanten"].get<int>();
  if (nearest == Hint::kNoWayToWin) return "The melds leave no way to win.";
  std::string text = ShantenWords(nearest) + ". Shanten:";
  for (const auto& [shape, shanten] : answer["shanten_by_shape"].items()) {
    text += Cat(" ", shape, " ", shanten.get<int>());
  }
  for (const Json& wait : answer["waits"]) {
    absl::StrAppendFormat(&text, "\n  %-2s  %d unseen, worth %d self-drawn",
                          wait["tile"].get<std::string>(),
                          wait["unseen"].get<int>(), wait["value"].get<int>());
    if (wait["discard_value"] != 0) {
      text += Cat(" or ", wait["discard_value"].get<int>(), " on a discard");
    }
  }
  for (const Json& option : answer["discards"]) {
    absl::StrAppendFormat(
        &text, "\n  discard %-2s  shanten %d, %3d unseen: %s",
        option["tile"].get<std::string>(), option["shanten"].get<int>(),
        option["unseen"].get<int>(), option["accepts"].get<std::string>());
  }
  if (answer["waits"].empty() && answer["discards"].empty()) {
    text += Cat("\n  accepts ", answer["unseen"].get<int>(),
                " unseen: ", answer["accepts"].get<std::string>());
  }
  for (const Json& route : answer["routes"]) text += DescribeRoute(route);
  return text;
}

class HintCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    hand_.Declare(flags, "The concealed tiles: 13 or 14, less 3 for each meld");
    flags.Examples(
        "  zimo hint 123m456p789s1122z\n"
        "  zimo hint --rules xian --indicator 3s --meld \"pung 东\" "
        "一二三五六七八万 3条 55筒\n"
        "  zimo hint hands.jsonl --json");
  }

  FileUse Files() const override { return hand_.Files(); }

  Status Run(const Flags& flags) override {
    const Answerer answerer = {AnswerHint, DescribeHint, {}};
    if (hand_.NamesFile()) return hand_.AnswerFile(flags, answerer);
    ZIMO_ASSIGN_OR_RETURN(const Json request, hand_.Request(flags));
    return hand_.AnswerOne(request, answerer);
  }

 private:
  HandArguments hand_;
};

}  // namespace

std::unique_ptr<Command> MakeHintCommand() {
  return std::make_unique<HintCommand>();
}

}  // namespace zimo
