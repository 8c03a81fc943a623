"""What a request may hold. No field is a path or an address to read."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, model_validator

from veridic.claims.article import MAX_LENGTH, Manuscript, article_of
from veridic.records import Claim
from veridic.server.received import MOST_ARTICLES
from veridic.sources.articles import Article
from veridic.sources.supplied import Answer

JSON_BYTES = 10_000_000
FILE_BYTES = 50_000_000
MOST_CLAIMS = 10_000
_MOST_SOURCES = 1_000
_MOST_FIELDS = 16

Id = Annotated[int | str | None, Field(description="Yours, to be returned with the result.")]
Topic = Annotated[
    str | None, Field(description="What the claim's text is about. It guides the search, and is not checked.")
]
Top = Annotated[int | None, Field(ge=1, description="Check only this many claims: those that matter most.")]
Date = Annotated[str | None, Field(description='When it was written, for "last year".', examples=["2024-03-31"])]


class Body(BaseModel):
    # A misspelt "sources" must not leave an answer to be checked against the library.
    model_config = ConfigDict(extra="forbid", strict=True, str_max_length=MAX_LENGTH)

    @model_validator(mode="before")
    @classmethod
    def _has_few_fields(cls, given: object) -> object:
        """Otherwise each unknown one is an error of its own, and 10 MB of them take a gigabyte."""
        if isinstance(given, dict) and len(given) > _MOST_FIELDS:
            raise ValueError(f"it has {len(given):,} fields, and takes only {', '.join(cls.model_fields)}")
        return given


class ClaimBody(Body):
    claim: str = Field(examples=["The crossing takes 35 minutes."])
    id: Id = None
    topic: Topic = None

    def as_claim(self) -> Claim:
        return Claim(self.claim, self.id, self.topic)


class ClaimsBody(Body):
    claims: list[str | ClaimBody] = Field(max_length=MOST_CLAIMS, examples=[["The crossing takes 35 minutes."]])

    def as_claims(self) -> list[str | Claim]:
        return [each if isinstance(each, str) else each.as_claim() for each in self.claims]


class DocumentBody(Body):
    text: str = Field(description="Plain text or Markdown.", examples=["The ferry is red. It carries cars."])
    title: str | None = None
    date: Date = None
    top: Top = None

    def as_article(self) -> Manuscript:
        return article_of(self.text, title=self.title, date=self.date)


class Passage(Body):
    """All but the text is only cited."""

    text: str
    title: str | None = None
    source: str | None = None
    url: str | None = None
    date: str | None = None
    id: Id = None


Sources = Annotated[
    list[str | Passage] | None,
    Field(max_length=_MOST_SOURCES, description="The passages that it was written from. Without them, the library."),
]


class AnswerBody(Body):
    answer: str = Field(examples=["The bridge opened in 1932."])
    sources: Sources = None
    question: str | None = None
    id: Id = None

    def as_answer(self) -> Answer:
        sources = None if self.sources is None else [s if isinstance(s, str) else s.model_dump() for s in self.sources]
        return Answer(self.answer, sources, self.question, self.id)


class ArticleBody(Body):
    text: str
    title: str | None = None
    id: Id = None


class ScreenBody(Body):
    articles: list[str | ArticleBody] = Field(max_length=MOST_ARTICLES)

    def as_articles(self) -> list[Article]:
        given = (ArticleBody(text=each) if isinstance(each, str) else each for each in self.articles)
        return [
            Article(each.text, each.title, number if each.id is None else each.id)
            for number, each in enumerate(given, 1)
        ]
