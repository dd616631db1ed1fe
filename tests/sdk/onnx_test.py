import numpy as np
import onnx
import onnxruntime
import pytest
from tests.sdk.sdk import encode_as, export_sdk
from tests.support.program import (
    PRESETS,
    largest_difference,
    native_answers,
    snapshots,
    zimo,
)

from zimo import actions


@pytest.mark.parametrize("preset", PRESETS)
def test_onnx_runtime_matches_the_native_bot(tmp_path, preset, record_property):
    model = tmp_path / "bot.onnx"
    zimo("export", "--rules", preset, "--out", model)
    onnx.checker.check_model(model, full_check=True)
    session = onnxruntime.InferenceSession(model)
    requests = snapshots(preset, 2000)
    encoder = session.get_modelmeta().custom_metadata_map.get(
        "encoder", "features"
    )
    rows = b"".join(encode_as(export_sdk(tmp_path), encoder, requests))
    observations = np.frombuffer(rows, np.uint8).reshape(len(requests), -1)

    outputs, points = np.concatenate(
        [
            session.run(["probabilities", "points"], {"observation": batch})
            for batch in np.split(observations, [1, 8])
        ],
        axis=1,
    )
    native = native_answers(requests)
    names = actions(preset)
    assert outputs.shape[1] == len(names)
    answers, compared = [], []
    for row, values, expected in zip(outputs, points, native, strict=True):
        legal = [names.index(entry["action"]) for entry in expected["ranked"]]
        assert not np.delete([row, values], legal, axis=1).any()
        # A model cannot ask the rules what a win pays.
        if names.index("win") not in legal:
            assert list(values[legal]) == pytest.approx(
                [entry["points"] for entry in expected["ranked"]], abs=2e-3
            )
        first = expected["ranked"][0]
        if (first["action"], first["probability"]) == ("win", 1):
            continue
        ranked = [{"action": names[i], "probability": row[i]} for i in legal]
        answers.append({"action": names[row.argmax()], "ranked": ranked})
        compared.append(expected)
    assert len(compared) > 0.9 * len(requests)
    record_property("largest_difference", largest_difference(answers, compared))
