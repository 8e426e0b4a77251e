"""An OpenAI-compatible server's faults and quirks."""

import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from recite.core.config import WriterConfig
from recite.core.errors import ModelError, UnusableReplyError
from recite.core.schemas.usage import Purpose
from recite.models.language import InterruptedCallError, LanguageModel, schema_of
from recite.models.openai.faults import seconds_asked_for
from recite.models.openai.server import base_of
from tests.fake_openai import Raw, completion, refusal
from tests.support import free_port

GOOD = '{"q": "Why?"}'
MESSAGES = [{"role": "system", "content": "Rules."}, {"role": "user", "content": "Notes."}]
SCHEMA = schema_of(q={"type": "string", "maxLength": 80})


@pytest.fixture
def calls():
    return []


@pytest.fixture
def model(fake_openai, calls):
    fake_openai.says(GOOD)

    def made(**settings):
        usual = {"provider": "openai", "url": fake_openai.url, "model": "fake"}
        return LanguageModel(WriterConfig(**usual | settings), calls.append)

    return made


def ask(model, should_pause=lambda: False):
    return model.ask(MESSAGES, SCHEMA, Purpose.WRITING, should_pause).data["q"]


@pytest.mark.parametrize(
    ("path", "base"),
    [
        ("", "/v1"),
        ("/v1/", "/v1"),
        ("/openai", "/openai/v1"),
        ("/v1beta/openai/", "/v1beta/openai"),
        ("/api/chat/completions", "/api"),
    ],
)
def test_an_address_may_be_given_with_or_without_its_version(path, base):
    assert base_of(f"https://v1.example{path}") == f"https://v1.example{base}"


def test_a_call_is_traced_with_the_servers_own_count(model, calls):
    assert ask(model()) == "Why?"
    (call,) = calls
    assert (call.purpose, call.model, call.failed) == ("writing", "fake", False)
    assert (call.tokens_in, call.tokens_out) == (120, 9)
    assert call.seconds > 0


def test_tokens_are_estimated_where_the_server_counts_none(model, fake_openai, calls):
    fake_openai.says(completion(GOOD, usage=False))
    ask(model())
    assert (calls[0].tokens_in, calls[0].tokens_out) == (3, 4)


@pytest.mark.parametrize(
    "reply",
    [
        f"Sure! Use {{braces}} like this:\n```json\n{GOOD}\n```\nAnything else?",
        f'<think>Perhaps {{"q": "A draft?"}}</think>\n{GOOD}',
        f'Perhaps {{"q": "A draft?"}}</think>{GOOD}',
        f'[THINK]{{"q": "A draft?"}}[/THINK]{GOOD}',
        f'It must fit {{"properties": {{"q": {{}}}}}}, so: {GOOD}',
        completion(f"{GOOD} I chose this because", "length"),
        Raw(200, {"choices": [{"message": {"content": GOOD, "reasoning_content": "Hm."}}]}),
        Raw(200, {"choices": [{"message": {"content": [{"type": "text", "text": GOOD}]}}]}),
    ],
)
def test_the_json_is_found_whatever_surrounds_it(model, fake_openai, reply):
    fake_openai.says(reply)
    assert ask(model()) == "Why?"


def test_tags_and_line_separators_inside_the_json_are_only_text(model, fake_openai):
    fake_openai.says('{"q": "What does </think>\u2028end?"}')
    assert ask(model()) == "What does </think>\u2028end?"


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        ("I would rather not.", "prose instead of JSON"),
        ("", "was empty"),
        ('{"question": "Why?"}', "the form asked for"),
        ('Either {"q": "Why?"} or {"q": "How?"}', "the form asked for"),
        ('{"q": "Wh', "cut off"),
        (completion(f"<think>Perhaps {GOOD}, or", "length"), "cut off"),
        (completion(f"Perhaps {GOOD}, or", "length"), "cut off"),
    ],
)
def test_a_reply_with_no_clear_answer_is_unusable_but_still_counted(
    model, fake_openai, calls, reply, fault
):
    fake_openai.says(reply)
    with pytest.raises(UnusableReplyError, match=fault):
        ask(model())
    assert [(c.failed, c.tokens_out) for c in calls] == [(True, 9)] * len(fake_openai.chats)


def test_a_model_that_runs_out_of_room_is_given_more_from_then_on(model, fake_openai):
    fake_openai.says(completion("<think>Let me see", "length"), GOOD)
    thinker = model()
    assert ask(thinker) == ask(thinker.within(5)) == "Why?"
    assert [each["max_tokens"] for each in fake_openai.chats] == [400, 4000, 4000]


@pytest.mark.parametrize(
    ("sign", "status", "complaint"),
    [
        ("'max_tokens'", 400, "'max_tokens' is not supported. Use 'max_completion_tokens'."),
        ("'temperature'", 400, "'temperature' does not support 0 with this model."),
        ("'stream_options'", 422, "stream_options: Extra inputs are not permitted"),
        ("'stream'", 400, "Your organization must be verified to stream this model."),
        ("'system'", 400, "System role not supported"),
        ("'maxLength'", 400, "Invalid schema for response_format: 'maxLength' is not permitted"),
        ("'json_schema'", 500, "Failed to parse grammar"),
        ("'response_format'", 400, "Bad request"),
    ],
)
def test_what_a_server_refuses_is_given_up_and_not_tried_again(
    model, fake_openai, sign, status, complaint
):
    fake_openai.reply = lambda body: refusal(status, complaint) if sign in str(body) else GOOD
    fussy = model()
    assert ask(fussy) == ask(fussy) == "Why?"
    assert sign in str(fake_openai.chats[0])
    assert fake_openai.chats[-1] == fake_openai.chats[-2]
    told = str(fake_openai.chats[-1]["messages"])
    assert "Rules." in told
    assert '"required":["q"]' in told


def test_a_request_that_is_bad_for_another_reason_costs_no_schema(model, fake_openai):
    fake_openai.says(refusal(400, "The prompt is too long."))
    with pytest.raises(ModelError, match="The prompt is too long"):
        ask(kept := model())
    fake_openai.says(GOOD)
    ask(kept)
    schema = fake_openai.chats[-1]["response_format"]["json_schema"]["schema"]
    assert schema == SCHEMA | {"additionalProperties": False}


def test_retry_after_is_obeyed(model, fake_openai, calls):
    fake_openai.says(refusal(429, "Slow down.", retry_after="0.4"), GOOD)
    assert ask(model()) == "Why?"
    assert calls[0].seconds >= 0.4


def test_retry_after_may_be_a_date_or_nonsense():
    soon = format_datetime(datetime.now(UTC) + timedelta(seconds=90), usegmt=True)
    assert 80 < seconds_asked_for(soon) <= 90
    assert [seconds_asked_for(each) for each in ("", "-3", "nan", "soon")] == [0] * 4


def test_a_wait_longer_than_the_timeout_fails_at_once_and_holds_for_the_next_call(
    model, fake_openai, calls
):
    fake_openai.says(refusal(429, "Slow down.", retry_after="3600"))
    limited = model()
    for _ in range(2):
        with pytest.raises(ModelError, match=r"limiting your requests.* in 3\d\d\d seconds"):
            ask(limited)
    assert len(fake_openai.chats) == 1
    assert (calls[0].failed, calls[0].tokens_in) == (True, 0)


def test_a_waking_server_is_waited_for_with_longer_and_longer_pauses(model, fake_openai, calls):
    fake_openai.pages["/v1/models"] = loading = refusal(503, "Loading model")
    fake_openai.says(Raw(None), loading, Raw(502, "<html>"), refusal(429, "Busy"), GOOD)
    model().check()
    assert ask(model()) == "Why?"
    assert calls[0].seconds >= 0.02 + 0.04 + 0.08 + 0.16


@pytest.mark.parametrize(
    ("reply", "said", "requests"),
    [
        (Raw(429, {"error": {"message": "No.", "code": "insufficient_quota"}}), "credit", 1),
        (refusal(404, "No such model."), r"does not have the model fake.*writer\.model", 1),
        (refusal(500, "Out of memory."), "Out of memory", 4),
        (Raw(200, 'data: {"error": {"message": "It crashed."}}\n\n'), "It crashed", 4),
        (Raw(200, "<html>Welcome</html>"), "does not answer as an OpenAI", 1),
        (Raw(307, headers={"Location": "/elsewhere"}), "redirects", 1),
    ],
)
def test_a_lasting_fault_gives_its_cause(model, fake_openai, reply, said, requests):
    fake_openai.says(reply)
    with pytest.raises(ModelError, match=said):
        ask(model())
    assert len(fake_openai.requests) == requests


def test_a_server_that_is_not_running_says_so(model):
    with pytest.raises(ModelError, match=r"cannot be reached.*Start it"):
        model(url=f"http://127.0.0.1:{free_port()}").check(should_pause=lambda: False)


def test_a_silent_server_is_left_at_the_deadline(model, fake_openai):
    fake_openai.reply = fake_openai.hang
    with pytest.raises(ModelError, match=r"did not answer within 0\.2 seconds"):
        ask(model().within(0.2))


@pytest.mark.parametrize("is_silent", [True, False])
def test_a_call_gives_way_while_it_waits(model, fake_openai, calls, is_silent):
    fake_openai.says(refusal(429, "Slow down.", retry_after="60"))
    if is_silent:
        fake_openai.reply = fake_openai.hang
    began = time.monotonic()
    with pytest.raises(InterruptedCallError):
        ask(model(), should_pause=lambda: bool(fake_openai.chats))
    assert time.monotonic() - began < 10
    assert [call.failed for call in calls] == [True]


def test_a_server_needs_no_list_of_models(model, fake_openai):
    fake_openai.pages.clear()
    assert model().check().destination is None


def test_a_server_off_this_machine_is_never_contacted_unless_allowed(
    model, fake_openai, monkeypatch
):
    assert model().parallel_requests == 1
    monkeypatch.setattr("recite.models.privacy.is_on_this_machine", lambda url: False)
    monkeypatch.setenv("no_proxy", "*")
    for use in (ask, LanguageModel.check):
        with pytest.raises(ModelError, match=r"not on this machine.*writer\.allow_remote"):
            use(model())
    assert fake_openai.requests == []
    assert model(allow_remote=True).check().destination == fake_openai.url
    assert model(allow_remote=True).parallel_requests == 4


def test_a_cloud_model_behind_ollamas_v1_is_refused_unless_allowed(model, fake_openai):
    with pytest.raises(ModelError, match=r"cloud.*allow_remote"):
        ask(model(model="big:120b-cloud"))
    fake_openai.pages["/api/version"] = Raw(200, {"version": "0.24.0"})
    fake_openai.pages["/api/show"] = Raw(200, {"remote_host": "https://models.example"})
    with pytest.raises(ModelError, match=r"runs at https://models\.example"):
        model().check()
    assert model(allow_remote=True).check().destination == "https://models.example"
    assert fake_openai.chats == []


def test_a_proxy_is_not_used_for_this_machine(model, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{free_port()}")
    monkeypatch.setenv("no_proxy", "")
    assert ask(model()) == "Why?"
