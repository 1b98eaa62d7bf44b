"""Runs both here and in the browser's Python, so it imports only the library."""

import json

import tilesense


def outcome(kind, *given):
    try:
        if kind == "puzzle":
            game, level, seed = given
            return tilesense.puzzle(game, level=level, seed=seed).to_json()
        if kind == "check":
            return tilesense.check(*given).to_json()
        return tilesense.solve(given[0], **given[1]).to_json()
    except tilesense.ImpossibleError as error:
        return error.to_json()


def outcome_as_json(job):
    return json.dumps(outcome(*json.loads(job)))
