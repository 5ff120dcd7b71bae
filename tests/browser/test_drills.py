from tests.support.accessibility import EVERY_RULE, violations
from tests.support.expectations import expect


def test_the_timed_test_is_taken_by_keyboard_with_no_network(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto("/learn/drills/test")
    page.get_by_role("button", name="Start the test").click()
    page.context.set_offline(True)
    question, missed = page.locator("[data-stage] form"), 0
    for _ in range(20):
        answer = question.get_attribute("data-answer")
        if not question.locator("input").count():
            page.keyboard.press(question.locator(f"button[value='{answer}']").get_attribute("data-key").lower())
        elif missed:
            page.keyboard.type(f"{int(answer) // 100},{int(answer) % 100:02}\n")
        else:
            page.keyboard.type("lots\n")
            expect(question.get_by_role("alert")).to_contain_text("is not an amount")
            question.locator("input").fill("９９９９９")
            page.keyboard.press("Enter")
            missed = 1
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.keyboard.press("Enter")
    expect(page.locator("[data-accuracy]")).to_have_text("95%")
    expect(page.locator("[data-mistakes] form")).to_contain_text("You answered “99,999”")
    assert violations(page, EVERY_RULE) == []

    page.context.set_offline(False)
    page.reload()
    expect(page.locator("[data-record]")).to_contain_text("Best round: 19 / 20")
    page.get_by_role("button", name="Clear these scores").click()
    expect(page.locator("[data-record]")).to_be_hidden()
