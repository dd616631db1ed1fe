#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_format.h"
#include "base/json.h"
#include "cli/commands.h"
#include "cli/hand_arguments.h"
#include "env/query/hand_query_json.h"
#include "env/query/json_fields.h"

namespace zimo {
namespace {

std::string DescribeScore(const Json& /*request*/, const Json& answer) {
  if (answer.contains("unmet")) {
    return Cat("This hand does not win: it fails the condition ",
               answer["unmet"].get<std::string>(), ".");
  }
  if (answer.contains("needs")) {
    return Cat("This hand does not win: it counts ",
               answer["counts"].get<int>(), ", and needs ",
               answer["needs"].get<int>(), ".");
  }
  if (answer["wins"] == false) return "This hand does not win.";
  const auto bracketed = [](const Json& group) {
    return Cat("[", group.get<std::string>(), "]");
  };
  std::string text = Join(answer["groups"], " ", bracketed) + "\n";
  if (const auto wilds = answer["wilds_as"].get<std::string>();
      !wilds.empty()) {
    text += Cat("Wild tiles (精) stand for: ", wilds, "\n");
  }
  for (const Json& item : answer["items"]) {
    absl::StrAppendFormat(&text, "%6d  %-24s%s\n", item["value"].get<int>(),
                          item["name"].get<std::string>(),
                          item["label"].get<std::string>());
  }
  const Json& working = answer["working"];
  absl::StrAppendFormat(&text, "%6d  in all", working[0]["result"].get<int>());
  if (working.size() > 1) text += "\nOne seat pays: " + WorkingText(working);
  return text;
}

class ScoreCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    hand_.Declare(flags, "The concealed tiles, the winning one last");
    flags.Text("--tile", tile_, "The winning tile, if the hand leaves it out");
    flags.Texts("--how", how_,
                "self_draw, replacement, sea, heavenly, earthly, last, "
                "first_turn, rob, "
                "after_kong, last_discard, first_discard, last_copy or "
                "no_rival_wilds. By "
                "default a discard, where the rules allow winning on one");
    flags.Switch("--with-dealer", with_dealer_,
                 "In the working, the payer or the winner deals");
    flags.Number("--streak", streak_, 1, kMaxStreak,
                 "In the working, the dealer's streak");
    flags.Number("--hits", hits_, 0, 8,
                 "In the working, the bonus tiles that hit");
    flags.Examples(
        "  zimo score 1122m3344p5566sEE\n"
        "  zimo score --rules xian --indicator 3s --how self_draw "
        "12345678m3s55p77s7s\n"
        "  zimo score wins.jsonl --json");
  }

  FileUse Files() const override { return hand_.Files(); }

  Status Run(const Flags& flags) override {
    const Answerer answerer = {AnswerScore, DescribeScore, {}};
    if (hand_.NamesFile()) {
      if (tile_.empty() && how_.empty() && !with_dealer_ && streak_ == 1 &&
          hits_ == 0) {
        return hand_.AnswerFile(flags, answerer);
      }
      return BadInput(
          "--tile, --how, --with-dealer, --streak and --hits describe one "
          "hand, not a file");
    }
    ZIMO_ASSIGN_OR_RETURN(Json request, hand_.Request(flags));
    request.update(Json{{"tile", tile_},
                        {"with_dealer", with_dealer_},
                        {"streak", streak_},
                        {"hits", hits_}});
    const std::string how = Join(how_, ",");
    request["how"] = Split(how, ',');
    ZIMO_ASSIGN_OR_RETURN(const Rules rules, ReadRules(request));
    if (how.empty() && !rules.discard_wins) {
      request["how"].push_back("self_draw");
    }
    return hand_.AnswerOne(request, answerer);
  }

 private:
  HandArguments hand_;
  std::string tile_;
  std::vector<std::string> how_;
  bool with_dealer_ = false;
  std::int64_t streak_ = 1;
  std::int64_t hits_ = 0;
};

}  // namespace

std::unique_ptr<Command> MakeScoreCommand() {
  return std::make_unique<ScoreCommand>();
}

}  // namespace zimo
