import re

import pytest

from tests.support.expectations import expect

PASSWORD = "correct horse battery"


@pytest.mark.parametrize(("width", "height"), [(1440, 900), (390, 844)])
def test_what_a_form_did_is_in_sight_with_the_present_state(new_table, width, height):
    table = new_table(viewport={"width": width, "height": height}).sit().sign_up()
    page = table.page

    def send(button, *in_sight):
        page.get_by_role("button", name=button).click()
        for text in in_sight:
            expect(page.locator(".panel").get_by_text(text)).to_be_in_viewport(ratio=1)

    page.goto("/account")
    send("Make a token", "Copy this token now", "gnb_")
    send("Revoke", "That token no longer works")
    page.get_by_label("Email").fill("ana@ganbate.example")
    page.locator("#email [type=password]").fill("wrong")
    send("Save email", "not your current password")
    page.locator("#email [type=password]").fill(PASSWORD)
    send("Save email", "Your email is saved")
    expect(page.get_by_label("Email")).to_have_value("ana@ganbate.example")
    page.locator("#password [name=current_password]").fill(PASSWORD)
    page.get_by_label("New password").fill("another long phrase")
    send("Change password", "Your password is changed")

    page.goto("/responsible-play")
    page.get_by_label("Most to lose").fill("50")
    send("Save limits", "Your limits are saved", "50.00 a day")
    expect(page.get_by_label("Most to lose")).to_have_value("50.00")
    page.get_by_label("Remind me").select_option("15")
    send("Save reminder", "Your reminder is saved")
    expect(page.get_by_label("Remind me")).to_have_value("15")
    page.get_by_label("nobody can end it early").check()
    send("Start the break", "Your break has begun", "You are on a break until")
    page.get_by_label("nobody can end it early").check()
    send("Lengthen the break", "now lasts longer")


def test_reloading_a_stale_form_opens_its_page(new_table):
    page = new_table().sit().page
    page.goto("/responsible-play")
    page.context.clear_cookies(name="csrftoken")
    page.get_by_role("button", name="Save limits").click()
    expect(page.get_by_text("out of date")).to_be_visible()
    expect(page).to_have_url(re.compile("/responsible-play$"))
    page.reload()
    expect(page.get_by_role("button", name="Save limits")).to_be_visible()
