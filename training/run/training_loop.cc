#include "training/run/training_loop.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "training/gather.h"
#include "training/run/matches.h"
#include "training/stages.h"

namespace zimo {
namespace {

// A probe may take this long, and this share of the run so far.
constexpr double kShortestProbeSeconds = 0.1;
constexpr double kProbeShareOfRun = 0.002;
// Training time for each second spent on probes.
constexpr double kTrainingPerProbing = 25;
constexpr double kLeastSecondsBetweenProbes = 1;

class TrainingLoop {
 public:
  TrainingLoop(const RunRequest& request, ProcessGroup& group, Trainer& trainer,
               RunKeeper* keeper)
      : request_(request),
        group_(group),
        config_(trainer.state().config()),
        trainer_(trainer),
        keeper_(keeper),
        seconds_before_(trainer.state().seconds()),
        seconds_(seconds_before_) {}

  StatusOr<double> Run() {
    ZIMO_RETURN_IF_ERROR(Save(/*keep_bot=*/false));
    while (Spent() < 1 && !stop_) ZIMO_RETURN_IF_ERROR(Update());
    if (Spent() < 1) return Failure("stopped");
    return seconds_;
  }

 private:
  // What the processes agree on after each piece of work.
  struct Heartbeat {
    double seconds;
    bool stop;
  };

  double Spent() const {
    return ShareSpent(config_, trainer_.steps(), seconds_);
  }

  int BotsDue() const {
    return static_cast<int>(std::min(Spent(), 1.0) * config_.keep_bots());
  }

  Status Update() {
    const double progress = Spent();
    const int bots_before = BotsDue();
    if (config_.probe_deals() > 0 && seconds_ >= next_probe_) {
      ZIMO_RETURN_IF_ERROR(Probe());
    }
    trainer_.DropValuesIfTooFewSteps(progress);
    ZIMO_ASSIGN_OR_RETURN(const UpdateReport report, trainer_.Update(progress));
    ZIMO_RETURN_IF_ERROR(Agree());
    const bool keep_bot = BotsDue() > bots_before;
    if (stop_ || keep_bot || Spent() >= 1 ||
        seconds_ - saved_at_ >= config_.checkpoint_seconds()) {
      ZIMO_RETURN_IF_ERROR(Save(keep_bot));
    }
    if (keeper_ == nullptr) return Ok();
    return keeper_->AfterUpdate(trainer_, report, seconds_, Spent());
  }

  Status Probe() {
    const double progress = Spent();
    const double before = seconds_;
    ZIMO_ASSIGN_OR_RETURN(const BotFile bot, trainer_.CurrentBot());
    ZIMO_ASSIGN_OR_RETURN(
        const PlayStats strength,
        PlayGreedy(bot,
                   {.trainer = trainer_,
                    .deals = config_.probe_deals(),
                    .seed = static_cast<std::uint64_t>(trainer_.steps())},
                   group_,
                   Seconds(kShortestProbeSeconds + kProbeShareOfRun * before)));
    if (keeper_ != nullptr) {
      ZIMO_RETURN_IF_ERROR(
          keeper_->AfterProbe(trainer_, bot, strength, before, progress));
    }
    ZIMO_RETURN_IF_ERROR(Agree());
    const double cost = seconds_ - before;
    if (keeper_ != nullptr) keeper_->CountAsParallel(cost);
    next_probe_ = before + std::max(kTrainingPerProbing * cost,
                                    kLeastSecondsBetweenProbes);
    return Ok();
  }

  // Sets the time, and notes whether any process was told to stop.
  Status Agree() {
    const Heartbeat own = {
        seconds_before_ + Seconds(Clock::now() - started_).count(),
        request_.stop_requested()};
    ZIMO_ASSIGN_OR_RETURN(const std::vector<Heartbeat> all,
                          GatherPlain<Heartbeat>(group_, own));
    seconds_ = all.front().seconds;
    stop_ |= std::ranges::any_of(all, &Heartbeat::stop);
    return Ok();
  }

  Status Save(bool keep_bot) {
    ZIMO_ASSIGN_OR_RETURN(proto::Checkpoint checkpoint, trainer_.Save());
    checkpoint.set_seconds(saved_at_ = seconds_);
    if (keeper_ == nullptr) return Ok();
    return keeper_->folder().Write(checkpoint, keep_bot);
  }

  const RunRequest& request_;
  ProcessGroup& group_;
  const proto::TrainConfig config_;
  Trainer& trainer_;
  RunKeeper* keeper_;
  const Clock::time_point started_ = Clock::now();
  const double seconds_before_;
  double seconds_;
  double saved_at_ = 0;
  double next_probe_ = 0;
  bool stop_ = false;
};

}  // namespace

StatusOr<double> SpendBudget(const RunRequest& request, ProcessGroup& group,
                             Trainer& trainer, RunKeeper* keeper) {
  return TrainingLoop(request, group, trainer, keeper).Run();
}

}  // namespace zimo
