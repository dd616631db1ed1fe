#!/bin/sh
# Installed as zimo/bin/zimo-torch. The trainer runs it when it needs LibTorch.

site="$(dirname "$0")/../.."
# The Python that started the trainer, or else that of the environment that the
# package lies in, which may not be the active one.
python="${ZIMO_PYTHON:-${site}/../../../bin/python3}"
case "${site}" in
  */site-packages/*) [ -x "${python}" ] || python=python3 ;;
  *) python="${ZIMO_PYTHON:-python3}" ;;
esac
exec "${python}" "${site}/zimo_torch.py"
