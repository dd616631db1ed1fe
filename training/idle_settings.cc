#include "training/idle_settings.h"

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_split.h"
#include "google/protobuf/descriptor.h"
#include "google/protobuf/message.h"
#include "training/networks/architecture.h"

namespace zimo {
namespace {

struct IdleSettings {
  bool are_idle;
  std::string_view paths;  // Separated by spaces, as in "seed ppo.clip".
  std::string reason;
};

StatusOr<std::vector<IdleSettings>> IdleSettingsOf(
    const proto::TrainConfig& config) {
  ZIMO_ASSIGN_OR_RETURN(const Architecture architecture,
                        FindArchitecture(config.network().architecture()));
  const bool fresh = config.init().empty();
  const bool has_logs = !config.logs().files().empty();
  const bool has_teacher = !config.teacher().agent().empty();
  const bool policy_learns = config.values().share() < 1;
  const bool taught = has_teacher && config.teacher().share() > 0;
  const bool self_play = policy_learns && !has_logs &&
                         !(has_teacher && config.teacher().share() == 1);
  const bool has_anchor = !config.anchor().bot().empty();
  return std::vector<IdleSettings>{
      {!fresh,
       "network.architecture network.depth network.width network.summary "
       "network.joined network.hidden network.observation",
       "with `init`, the policy is that bot's network"},
      {true, architecture.ignored_settings,
       Cat("the architecture is ", architecture.name)},
      {config.device() == "cpu", "precision", "the device is the CPU"},
      {fresh, "heads", "only a network from `init` has heads"},
      {policy_learns && !config.network().critic().empty(),
       "network.critic_summary network.critic_joined network.critic_hidden "
       "network.critic_sees_hands network.critic_sees_wall",
       "the critic is that of network.critic"},
      {!config.all_rooms(), "base_room_share", "all_rooms is off"},
      {!policy_learns, "teacher opponents heads network.critic",
       "values.share is 1, so the policy does not learn"},
      {!self_play,
       "ppo.entropy ppo.log_barrier ppo.clip ppo.surprise_weight "
       "ppo.least_odds ppo.head_start_updates ppo.critic_warmup_updates anchor "
       "style",
       "the run has no stage of self-play"},
      {!has_teacher, "teacher.share teacher.temperature teacher.exploration",
       "there is no teacher.agent"},
      {has_teacher && !taught, "teacher", "teacher.share is 0"},
      {taught, "ppo.head_start_updates ppo.critic_warmup_updates",
       "the run starts with a teacher"},
      {!fresh, "ppo.head_start_updates", "the run starts from a bot"},
      {fresh, "ppo.critic_warmup_updates ppo.earlier_steps",
       "the run does not start from a bot"},
      {!has_anchor, "anchor.distance", "there is no anchor.bot"},
      {config.opponents().past_versions() == 0,
       "opponents.updates_between_versions", "opponents.past_versions is 0"},
      {!has_logs, "logs.players logs.tile_codes", "there are no logs.files"},
      {!has_teacher && !has_anchor && config.opponents().agents().empty(),
       "any_rules", "there is no teacher, anchor or opponent"}};
}

// Says whether it was set. A section that is left empty goes too.
bool ClearSetting(std::string_view path, google::protobuf::Message& message) {
  const auto [name, rest] = std::pair<std::string_view, std::string_view>(
      absl::StrSplit(path, absl::MaxSplits('.', 1)));
  const auto* field = message.GetDescriptor()->FindFieldByName(name);
  const google::protobuf::Reflection& fields = *message.GetReflection();
  bool was_set = field->is_repeated() ? fields.FieldSize(message, field) > 0
                                      : fields.HasField(message, field);
  if (was_set && !rest.empty()) {
    google::protobuf::Message& section =
        *fields.MutableMessage(&message, field);
    was_set = ClearSetting(rest, section);
    if (section.ByteSizeLong() > 0) return was_set;
  }
  fields.ClearField(&message, field);
  return was_set;
}

}  // namespace

Status RemoveIdleSettings(const proto::TrainConfig& chosen,
                          proto::TrainConfig& config) {
  ZIMO_ASSIGN_OR_RETURN(const std::vector<IdleSettings> groups,
                        IdleSettingsOf(config));
  proto::TrainConfig unchecked = chosen;
  for (const auto& [are_idle, paths, reason] : groups) {
    if (!are_idle) continue;
    for (const std::string_view path :
         absl::StrSplit(paths, ' ', absl::SkipEmpty())) {
      if (ClearSetting(path, unchecked)) {
        return BadInput(path, " would have no effect: ", reason);
      }
      ClearSetting(path, config);
    }
  }
  return Ok();
}

Status CheckHeadWeights(const proto::HeadsConfig& wanted,
                        const proto::HeadsConfig& in_use) {
  std::vector<const google::protobuf::FieldDescriptor*> heads;
  const google::protobuf::Reflection& fields =
      *proto::HeadsConfig::GetReflection();
  fields.ListFields(wanted, &heads);
  for (const auto* head : heads) {
    if (fields.HasField(in_use, head)) continue;
    return BadInput("heads.", head->name(),
                    " would have no effect: the policy has no such head");
  }
  return Ok();
}

}  // namespace zimo
