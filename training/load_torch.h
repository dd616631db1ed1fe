// Loads LibTorch, with the library of training/torch/ that suits its release.
// A built-in network on a CPU needs neither, so it never comes here.

#ifndef ZIMO_TRAINING_LOAD_TORCH_H_
#define ZIMO_TRAINING_LOAD_TORCH_H_

#include "base/status.h"
#include "training/torch/interface.h"

namespace zimo {

// The libraries are those of $ZIMO_TORCH_LIBRARIES, a path a line with ours
// last. Without it, the script `zimo-torch` beside this program prints them,
// and may first spend a minute compiling ours. Later calls do nothing.
StatusOr<const Torch*> LoadTorch();

}  // namespace zimo

#endif  // ZIMO_TRAINING_LOAD_TORCH_H_
