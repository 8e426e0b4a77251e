"""The stage that wires the question bank."""

from recite.grading.grader import Grader
from recite.questions.audit import Auditor
from recite.questions.batches.estimate import CostEstimator
from recite.questions.checks.checker import Checker
from recite.questions.checks.duplicates import DuplicateFinder
from recite.questions.code.waiting import WaitingCode
from recite.questions.contradictions.finding import ContradictionFinder
from recite.questions.contradictions.settling import Contradictions
from recite.questions.edits.changed import ChangedFacts
from recite.questions.edits.following import EditFollower
from recite.questions.gate import Gate
from recite.questions.held import HeldQuestions
from recite.questions.submitting import QuestionSubmitter
from recite.server.wiring.searching import SearchStage
from recite.server.wiring.storage import StorageStage
from recite.storage.unconfirmed import UnconfirmedCodeTable


class QuestionStage:
    """The gate, the ways into it, and what keeps the bank true to the notes."""

    def __init__(self, store: StorageStage, searching: SearchStage) -> None:
        loader, catalogue, bank, ledger = store.loader, store.catalogue, store.bank, store.ledger
        search, models, config, clock = (
            searching.search,
            searching.models,
            store.config,
            store.clock,
        )

        def was_asked(question_id: int) -> bool:
            is_answered = store.progress.first_try(question_id) is not None
            return is_answered or question_id in searching.attention.shown

        def is_untouched(question_id: int) -> bool:
            return not (was_asked(question_id) or ledger.was_edited(question_id))

        self.is_untouched = is_untouched
        self.checker = checker = Checker(
            loader, search, models, Grader(models.infer), config, store.home.courses
        )
        unconfirmed = UnconfirmedCodeTable(store.storage.bank)
        duplicates = DuplicateFinder(bank, loader, config, is_untouched)
        self.gate = Gate(checker, duplicates, bank, ledger, unconfirmed, clock)
        self.changed_facts = ChangedFacts(loader, bank, catalogue, store.revisions)
        self.submissions = QuestionSubmitter(checker, self.gate, search, loader, self.changed_facts)
        self.held_questions = HeldQuestions()
        self.waiting_code = WaitingCode(self.gate, unconfirmed, loader, catalogue, config)
        self.edit_follower = EditFollower(
            loader,
            bank,
            catalogue,
            store.revisions,
            checker.still_holds,
            models.infer,
            was_asked,
            clock,
        )
        self.finder = ContradictionFinder(loader, bank, store.claims, store.disputes, models.infer)
        self.contradictions = Contradictions(loader, bank, catalogue, store.disputes)
        self.auditor = Auditor(
            loader, bank, checker.is_still_right, self.finder, self.contradictions
        )
        self.estimator = CostEstimator(config, searching.roles.recent, ledger, store.traces)
