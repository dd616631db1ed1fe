#include "cli/hand_arguments.h"

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "base/json.h"
#include "cli/default_rules.h"
#include "cli/output.h"
#include "cli/train_flags.h"
#include "env/notation.h"

namespace zimo {

void HandArguments::Declare(Flags& flags, const std::string& hand_help) {
  flags.Texts("hand", words_, hand_help + "; or a JSON Lines file; or -");
  flags.Require("hand");
  flags.Rules(rules_);
  flags.Text("--indicator", indicator_,
             "The jing indicator; none, no wild tiles");
  flags.Text("--void", void_suit_,
             "The void suit: m, p or s; none, whichever is best");
  flags.Texts("--meld", melds_,
              "A declared meld, such as \"pung 5m\"; repeatable");
  flags.Text(
      "--declared", declared_,
      "When the seat made the ready call: at_deal, first_turn or in_play");
  flags.Text("--seat-wind", seat_wind_, "The seat's wind; the dealer's is E");
  flags.Text("--round-wind", round_wind_, "The round's wind");
  flags.Text("--discarded", discarded_, "The wild tiles that it has discarded");
  flags.Text("--tile-codes", tile_codes_, std::string(kTileCodesHelp));
  flags.Strict(strict_);
  flags.Json(json_);
}

bool HandArguments::NamesFile() const {
  if (words_.size() != 1) return false;
  const std::string& word = words_.front();
  std::error_code ignored;
  if (word == "-" || std::filesystem::exists(word, ignored)) return true;
  // A mistyped path should be reported as a missing file, not as bad tiles.
  if (word.find('.') != word.npos || word.starts_with('/')) return true;
  const std::size_t slash = word.find('/');
  if (slash == word.npos) return false;
  // Some people write slashes between tiles, as in "123m/456p".
  return !ParseTiles(word.substr(0, slash)).ok() && !ParseHand(word).ok();
}

FileUse HandArguments::Files() const {
  return {.inputs = NamesFile() ? words_ : std::vector<std::string>(),
          .rules = {rules_}};
}

Status HandArguments::AnswerFile(const Flags& flags, Answerer answerer) const {
  for (const char* flag : {"--indicator", "--void", "--meld", "--declared",
                           "--seat-wind", "--round-wind", "--discarded"}) {
    if (flags.Given(flag)) {
      return BadInput(flag, " describes one hand, not a file");
    }
  }
  if (flags.Given("--rules")) answerer.default_rules = rules_;
  answerer.strict = strict_;
  answerer.tile_codes = tile_codes_;
  if (json_) answerer.describe = nullptr;
  return zimo::AnswerFile(words_.front(), flags.encoding(), answerer);
}

StatusOr<Json> HandArguments::Request(const Flags& flags) const {
  ZIMO_ASSIGN_OR_RETURN(const Json rules,
                        LoadRulesAsJson(rules_, flags.encoding()));
  ZIMO_ASSIGN_OR_RETURN(const Json codes, TileCodesAsJson(tile_codes_));
  // Tile numbers come as a list, with commas or spaces between them.
  std::string hand = Join(words_, " ");
  std::ranges::replace(hand, ',', ' ');
  Json request = {{"rules", rules},
                  {"tile_codes", codes},
                  {"hand", codes.is_null() ? Json(Join(words_, " "))
                                           : Json(Split(hand, ' '))},
                  {"melds", melds_},
                  {"indicator", indicator_},
                  {"void", void_suit_}};
  // Most rooms do not know these, and would list them as ignored.
  for (const auto& [name, value] : {std::pair("declared", declared_),
                                    {"seat_wind", seat_wind_},
                                    {"round_wind", round_wind_},
                                    {"discarded", discarded_}}) {
    if (value.empty()) continue;
    request[name] = value;
  }
  return request;
}

Status HandArguments::AnswerOne(const Json& request,
                                const Answerer& answerer) const {
  ZIMO_ASSIGN_OR_RETURN(const Json answer, answerer.answer(request));
  if (answer.contains("ignored_fields")) {
    return BadInput("these rules do not read ",
                    answer["ignored_fields"][0].get<std::string>());
  }
  return PrintLine(json_ ? PrintJson(answer)
                         : answerer.describe(request, answer));
}

}  // namespace zimo
