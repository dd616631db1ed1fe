#include "training/run/advice.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace zimo {

Status WithAdvice(const std::string& why, const proto::TrainConfig& config,
                  const std::string& folder) {
  const std::string resume = "zimo train --resume --out " + folder;
  // In these two cases, resuming as it was would only meet the same end.
  if (absl::StrContains(why, "not finite") ||
      absl::StrContains(why, "diverged")) {
    return Failure(why, "; train again with a lower rate than ",
                   absl::StrCat(config.ppo().learning_rate()),
                   ", as in --set 'ppo { learning_rate: 0.001 }'");
  }
  if (absl::StrContains(why, "out of memory")) {
    return Failure(
        why, "; to go on in half the memory: ", resume,
        " --set tables=", std::max(config.tables() / 2, 1),
        " --set ppo.minibatch=", std::max(config.ppo().minibatch() / 2, 1));
  }
  return Failure(why, "; to go on from the last checkpoint: ", resume);
}

}  // namespace zimo
