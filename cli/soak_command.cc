#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/json.h"
#include "base/thread_pool.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "env/rules/presets.h"
#include "eval/soak.h"
#include "proto/rules_file.h"

namespace zimo {
namespace {

std::string Summary(const Json& result) {
  const auto rarest = [&](const char* sort) {
    const Json& counts = result.at(sort);
    const auto least = std::ranges::min_element(counts);
    if (least == counts.end()) return absl::StrCat("\n  no ", sort);
    return absl::StrCat("\n  ", counts.size(), " ", sort, "; the rarest is ",
                        least.key(), ", seen ", least->dump(), " time(s)");
  };
  const auto unseen = result.at("unseen").get<std::vector<std::string>>();
  return absl::StrCat(result.at("rules").get<std::string>(), ": ",
                      result.at("hands").dump(), " hands and ",
                      result.at("steps").dump(), " steps in ",
                      result.at("rooms").dump(), " room(s) broke no invariant",
                      rarest("actions"), rarest("items"), "\n  never seen: ",
                      unseen.empty() ? "nothing" : absl::StrJoin(unseen, ", "));
}

class SoakCommand : public Command {
 public:
  void Declare(Flags& flags) override {
    flags.Text("--rules", rules_,
               "One room, as a preset or a rules file, in place of every room "
               "of every preset");
    flags.Number("--hands", hands_, 1, std::int64_t{1} << 40,
                 "Hands to play, shared evenly among the presets");
    flags.Seed(seed_);
    flags.Threads(threads_);
    flags.Json(json_);
    flags.Examples(
        "  zimo soak\n"
        "  zimo soak --rules room.textproto --hands 1000000");
  }

  FileUse Files() const override { return {.rules = {rules_}}; }

  Status Run(const Flags& flags) override {
    ZIMO_ASSIGN_OR_RETURN(const std::vector<RoomFamily> families,
                          Families(flags));
    const std::int64_t count = std::ssize(families);
    Json results = Json::array();
    std::vector<std::string> summaries;
    for (std::int64_t index = 0; index < count; ++index) {
      const std::int64_t first = hands_ * index / count;
      ZIMO_ASSIGN_OR_RETURN(
          const Json result,
          Play(families[index], first, hands_ * (index + 1) / count - first));
      results.push_back(result);
      summaries.push_back(Summary(result));
    }
    return PrintLine(json_ ? PrintJson({{"results", results}})
                           : absl::StrJoin(summaries, "\n"));
  }

 private:
  StatusOr<std::vector<RoomFamily>> Families(const Flags& flags) const {
    if (flags.Given("--rules")) {
      ZIMO_ASSIGN_OR_RETURN(const Rules rules,
                            LoadRules(rules_, flags.encoding()));
      return std::vector{RoomFamily(rules)};
    }
    std::vector<RoomFamily> families;
    for (const Preset& preset : Presets()) {
      ZIMO_ASSIGN_OR_RETURN(families.emplace_back(),
                            RoomFamily::AllRooms(preset.rules));
    }
    return families;
  }

  StatusOr<Json> Play(const RoomFamily& family, std::int64_t played_before,
                      std::int64_t hands) const {
    Progress progress;
    const auto show = [&](std::int64_t played) {
      played += played_before;
      progress.Show(static_cast<double>(played) / static_cast<double>(hands_),
                    absl::StrCat(played, " of ", hands_));
    };
    ZIMO_ASSIGN_OR_RETURN(const Tally tally,
                          Soak(family, {hands, seed_, threads_, show}));
    Json result = {{"rules", RulesName(family.base())},
                   {"rooms", family.Rooms().size()},
                   {"unseen", tally.Unseen(family)}};
    result.update(tally.ToJson());
    return result;
  }

  std::string rules_;
  std::int64_t hands_ = 100'000'000;
  std::uint64_t seed_ = 0;
  int threads_ = AvailableCores();
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> MakeSoakCommand() {
  return std::make_unique<SoakCommand>();
}

}  // namespace zimo
