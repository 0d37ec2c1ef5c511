#include <glm/gtc/quaternion.hpp>
#include <iostream>
#include <string>

int main() {
    std::cout.precision(17);
    std::cout << "driftlab protocol=1 precision=f32 quaternions.multiply quaternions.rotate" << std::endl;
    glm::quat q;
    for (std::string operation; std::cin >> operation >> q.x >> q.y >> q.z >> q.w;) {
        if (operation == "quaternions.multiply") {
            glm::quat r;
            std::cin >> r.x >> r.y >> r.z >> r.w;
            r = q * r;
            std::cout << r.x << ' ' << r.y << ' ' << r.z << ' ' << r.w << std::endl;
        } else {
            glm::vec3 v;
            std::cin >> v.x >> v.y >> v.z;
            v = q * v;
            std::cout << v.x << ' ' << v.y << ' ' << v.z << std::endl;
        }
    }
}
