#include <cstdint>
#include <memory>
#include <string>

#include "absl/strings/str_format.h"
#include "base/json.h"
#include "cli/answer_file.h"
#include "cli/commands.h"
#include "env/query/json_fields.h"
#include "env/table/record.h"

namespace zimo {
namespace {

std::string DescribeReplay(const Json& /*request*/, const Json& answer) {
  const auto describe_win = [](const Json& win) {
    return Cat("seat ", win["seat"].get<int>(), " wins ",
               win["value"].get<int>(),
               win["from"] == win["seat"]
                   ? " self-drawn"
                   : Cat(" from seat ", win["from"].get<int>()));
  };
  const auto signed_points = [](const Json& score) {
    return absl::StrFormat("%+d", score.get<std::int64_t>());
  };
  const auto describe_payment = [](const Json& payment) {
    return Cat("\n  seat ", payment["from"].get<int>(), " pays seat ",
               payment["to"].get<int>(), " ",
               payment["points"].get<std::int64_t>(), " for ",
               payment["for"].get<std::string>(), ": ",
               WorkingText(payment["working"]));
  };
  const bool ended = answer.contains("next_dealer");
  const std::string wins = Join(answer["wins"], ", ", describe_win);
  return Cat(
      answer["steps"].size(), " steps, ",
      wins.empty() ? (ended ? "drawn" : "no win") : wins, "; scores ",
      Join(answer["scores"], " ", signed_points),
      ended ? Cat("; seat ", answer["next_dealer"].get<int>(),
                  " deals next at streak ", answer["next_streak"].get<int>())
            : "; the hand has not ended",
      Join(answer["payments"], "", describe_payment));
}

class ReplayCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Text("file", path_, "JSON Lines of hands, or - for standard input");
    flags.Require("file");
    flags.Text("--rules", rules_, "The rules of hands that name none");
    flags.Strict(strict_);
    flags.Json(json_);
    flags.Examples("  zimo replay hands.jsonl --json");
  }

  FileUse Files() const override {
    return {.inputs = {path_}, .rules = {rules_}};
  }

  Status Run(const Flags& flags) override {
    return AnswerFile(
        path_, flags.encoding(),
        {AnswerReplay, json_ ? nullptr : DescribeReplay, rules_, strict_});
  }

 private:
  std::string path_;
  std::string rules_;
  bool strict_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeReplayCommand() {
  return std::make_unique<ReplayCommand>();
}

}  // namespace zimo
